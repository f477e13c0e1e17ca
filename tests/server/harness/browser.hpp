#pragma once

#include <set>

#include "tests/server/harness/rig.hpp"

namespace judge::test {

// Headless Chromium, through ChromeDriver. What cannot be done within a generous time is an exception.
class Browser {
public:
    explicit Browser(const Rig& rig);
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;
    ~Browser();

    static bool is_installed();

    void open(const std::string& path);
    // It gets the focus. Returns the handle of the tab that had it.
    std::string open_tab(const std::string& path);
    // Closes the tab that has the focus.
    void return_to_tab(const std::string& handle);
    void log_in(const std::string& username, const std::string& password);
    // These wait for the element.
    void click(const std::string& selector);
    void click_and_confirm(const std::string& selector);
    void double_click(const std::string& selector, Millis pause);
    void type(const std::string& selector, const std::string& keys);
    void await(const std::string& selector, const std::string& text = "");
    // For a field whose text is to be replaced, or that takes no keys.
    void fill(const std::string& selector, const std::string& value, const char* event = "input");
    void put_in_editor(const std::string& source);
    std::string value_in(const std::string& selector);
    std::string text(const std::string& selector);
    nlohmann::json evaluate(const std::string& expression) { return run("return " + expression); }
    void await_true(const std::string& expression);
    nlohmann::json run(const std::string& script, const nlohmann::json& arguments = nlohmann::json::array());
    nlohmann::json devtools(const std::string& command, const nlohmann::json& parameters);
    void emulate(int width, const char* scheme);

    // What is wrong with the page as a phone shows it, and what the console has complained of. Saves pictures
    // of it in JUDGE_SCREENSHOTS, if that is set.
    std::vector<std::string> inspect(const std::string& name);

private:
    nlohmann::json request(const std::string& method, const std::string& path,
                           const nlohmann::json& body = nlohmann::json::object());
    // ChromeDriver does not wait for a form that is sent in the background, whose answer may change the page.
    bool is_sending_form();
    void act_on(const std::string& selector, const std::string& action, const nlohmann::json& body);
    bool is_expected_complaint(const std::string& message) const;

    std::string services_;
    std::string session_;
    std::set<std::string> pages_acted_on_;
    Scratch profile_;
    std::unique_ptr<Command> driver_;
    worker::HttpClient client_;
};

}  // namespace judge::test
