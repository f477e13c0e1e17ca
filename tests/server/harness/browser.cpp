#include "tests/server/harness/browser.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include <thread>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"

namespace judge::test {

bool Browser::is_installed() {
    return Command({"sh", "-c", "command -v chromedriver"}).wait().exit_code == 0;
}

Browser::Browser(const Rig& rig) : services_(rig.url()) {
    const int port = free_port();
    driver_ =
        std::make_unique<Command>(std::vector<std::string>{"chromedriver", fmt::format("--port={}", port)});
    wait_until([&] { return contains(driver_->out(), "successfully"); }, "ChromeDriver");
    session_ = fmt::format("http://127.0.0.1:{}/session", port);
    std::vector<std::string> flags = split(
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update "
        "--disable-sync --disable-dev-shm-usage --hide-scrollbars --lang=en-GB",
        " ");
    flags.insert(flags.end(), {"--user-data-dir=" + profile_.path().native(),
                               "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"});
    if (::geteuid() == 0) {
        flags.emplace_back("--no-sandbox");
    }
    const nlohmann::json wishes{{"goog:chromeOptions", {{"args", flags}}},
                                {"goog:loggingPrefs", {{"browser", "WARNING"}}}};
    session_ +=
        "/" +
        request("POST", "", {{"capabilities", {{"alwaysMatch", wishes}}}}).at("sessionId").get<std::string>();
    emulate(1280, "light");
}

Browser::~Browser() {
    try {
        request("DELETE", "");
    } catch (const std::exception& error) {
        fmt::print(stderr, "the browser did not close: {}\n", error.what());
    }
}

nlohmann::json Browser::request(const std::string& method, const std::string& path,
                                const nlohmann::json& body) {
    const Reply reply = client_.send({.url = session_ + path,
                                      .method = method,
                                      .headers = {"Content-Type: application/json"},
                                      .body = body.dump()});
    if (reply.status != 200) {
        throw std::runtime_error(path + ": " + reply.body.substr(0, 300));
    }
    return nlohmann::json::parse(reply.body).at("value");
}

nlohmann::json Browser::run(const std::string& script, const nlohmann::json& arguments) {
    return request("POST", "/execute/sync", {{"script", script}, {"args", arguments}});
}

nlohmann::json Browser::devtools(const std::string& command, const nlohmann::json& parameters) {
    return request("POST", "/goog/cdp/execute", {{"cmd", command}, {"params", parameters}});
}

bool Browser::is_sending_form() {
    try {
        // It is remembered, since a live update may take it off the page before its answer comes.
        return run(
            "window.noteForm ||= (event) => (window.sentForm = event.target); "
            "addEventListener('submit', noteForm, true); return window.sentForm?.ariaBusy === 'true'");
    } catch (const std::runtime_error&) {
        return true;  // between two pages
    }
}

void Browser::open(const std::string& path) {
    wait_until([&] { return !is_sending_form(); }, "the answer to a form");
    request("POST", "/url", {{"url", services_ + path}});
}

std::string Browser::open_tab(const std::string& path) {
    std::string former = request("GET", "/window");
    request("POST", "/window", {{"handle", request("POST", "/window/new", {{"type", "tab"}}).at("handle")}});
    open(path);
    return former;
}

void Browser::return_to_tab(const std::string& handle) {
    request("DELETE", "/window");
    request("POST", "/window", {{"handle", handle}});
}

void Browser::log_in(const std::string& username, const std::string& password) {
    open("/login");
    type("[name=username]", username + "\uE004" + password + "\uE007");  // Tab and Enter
    await("form.account");
}

std::string Browser::text(const std::string& selector) {
    return run(
        "return document.readyState !== 'complete' ? '' : "
        "[...document.querySelectorAll(arguments[0])].map(it => it.innerText + '\\n').join('')",
        nlohmann::json::array({selector}));
}

void Browser::await(const std::string& selector, const std::string& text_in_it) {
    const auto is_there = [&] {
        try {
            const std::string shown = is_sending_form() ? "" : text(selector);
            return !shown.empty() && contains(shown, text_in_it);
        } catch (const std::runtime_error&) {
            return false;  // between two pages
        }
    };
    if (!eventually(is_there)) {
        throw std::runtime_error(fmt::format("no {} with \"{}\" in:\n{}\n{}", selector, text_in_it,
                                             text("body"),
                                             request("POST", "/se/log", {{"type", "browser"}}).dump()));
    }
}

void Browser::act_on(const std::string& selector, const std::string& action, const nlohmann::json& body) {
    await(selector);
    pages_acted_on_.insert(evaluate("location.href").get<std::string>());
    for (int tries = 1;; ++tries) {
        try {
            const nlohmann::json element =
                request("POST", "/element", {{"using", "css selector"}, {"value", selector}});
            request("POST", fmt::format("/element/{}/{}", element.front().get<std::string>(), action), body);
            return;
        } catch (const std::runtime_error& error) {
            // A live part of the page was replaced just then.
            if (tries == 5 || !contains(error.what(), "stale element")) {
                throw;
            }
        }
    }
}

void Browser::click(const std::string& selector) {
    act_on(selector, "click", nlohmann::json::object());
}

void Browser::click_and_confirm(const std::string& selector) {
    click(selector);
    request("POST", "/alert/accept");
}

void Browser::double_click(const std::string& selector, Millis pause) {
    await(selector);
    const nlohmann::json place =
        run("const it = document.querySelector(arguments[0]); it.scrollIntoView({block: 'center'}); "
            "const box = it.getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]",
            nlohmann::json::array({selector}));
    for (const int count : {1, 2}) {
        for (const char* type : {"mousePressed", "mouseReleased"}) {
            devtools("Input.dispatchMouseEvent", {{"type", type},
                                                  {"x", place[0]},
                                                  {"y", place[1]},
                                                  {"button", "left"},
                                                  {"clickCount", count}});
        }
        std::this_thread::sleep_for(pause);
    }
}

void Browser::type(const std::string& selector, const std::string& keys) {
    act_on(selector, "value", {{"text", keys}});
}

void Browser::fill(const std::string& selector, const std::string& value, const char* event) {
    await(selector);
    run("const it = document.querySelector(arguments[0]); it.value = arguments[1]; "
        "it.dispatchEvent(new Event(arguments[2], {bubbles: true}))",
        {selector, value, event});
}

void Browser::put_in_editor(const std::string& source) {
    await(".CodeMirror");
    run("document.querySelector('.CodeMirror').CodeMirror.setValue(arguments[0])",
        nlohmann::json::array({source}));
}

std::string Browser::value_in(const std::string& selector) {
    await(selector);
    return run("return document.querySelector(arguments[0]).value", nlohmann::json::array({selector}));
}

void Browser::await_true(const std::string& expression) {
    wait_until([&] { return evaluate(expression) == true; }, expression);
}

void Browser::emulate(int width, const char* scheme) {
    devtools("Emulation.setDeviceMetricsOverride",
             {{"width", width}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
    const nlohmann::json feature{{"name", "prefers-color-scheme"}, {"value", scheme}};
    devtools("Emulation.setEmulatedMedia", {{"features", nlohmann::json::array({feature})}});
}

bool Browser::is_expected_complaint(const std::string& message) const {
    // A form can remove its own page, which may be refreshing itself just then.
    if (contains(message, "status of 404")) {
        return pages_acted_on_.contains(message.substr(0, message.find(' ')));
    }
    // The tests ask for some refusals.
    return contains(message, "status of 400") || contains(message, "status of 401") ||
           contains(message, "status of 409");
}

std::vector<std::string> Browser::inspect(const std::string& name) {
    const auto save = [&](const char* ending) {
        if (const std::optional<std::string> folder = environment_variable("JUDGE_SCREENSHOTS")) {
            const nlohmann::json clip =
                run("const it = document.documentElement; return {x: 0, y: 0, width: innerWidth, height: "
                    "Math.min(it.scrollHeight, 2400), scale: 1}");
            const std::string picture =
                devtools("Page.captureScreenshot", {{"captureBeyondViewport", true}, {"clip", clip}})["data"];
            replace_file(fs::path(*folder) / (name + ending), from_base64(picture).value_or(""));
        }
    };
    save(".png");
    if (environment_variable("JUDGE_SCREENSHOTS")) {
        emulate(1920, "dark");
        save("-projector.png");
        emulate(1024, "dark");
        save("-dark.png");
        emulate(375, "light");
        save("-phone-light.png");
    }
    emulate(375, "dark");
    save("-phone.png");
    std::vector<std::string> faults = run(R"(
        const unnamed = [...document.querySelectorAll('input:not([type=hidden]), select, textarea')]
            .filter(it => it.offsetParent && !it.closest('label') && !it.getAttribute('aria-label'));
        return [...(document.documentElement.scrollWidth > innerWidth ? ['wider than a phone'] : []),
                ...unnamed.map(it => 'no label on ' + it.outerHTML),
                ...[...document.images].filter(it => it.complete && !it.naturalWidth).map(it => 'no picture ' + it.src),
                ...performance.getEntriesByType('resource').filter(it => !it.name.startsWith(origin)).map(it => it.name)])");
    emulate(1280, "light");
    for (const nlohmann::json& entry : request("POST", "/se/log", {{"type", "browser"}})) {
        if (const std::string message = entry["message"]; !is_expected_complaint(message)) {
            faults.push_back(message);
        }
    }
    return faults;
}

}  // namespace judge::test
