#include "tests/cli/session.hpp"
#include "tests/cli/user_terminal.hpp"

namespace judge::test {
namespace {

// What is typed before Tab, and the last word after it.
const std::vector<std::pair<std::string, std::string>>& tab_cases() {
    static const std::vector<std::pair<std::string, std::string>> cases{
        {"gra", "grade"},
        {"--json listen --por", "--port"},
        {"help doc", "doctor"},
        {"show kin", "kings"},
        {"show kings --edit", "--editorial"},
        {"grade --time-limit 2 manm", "manmachine"},
        {"grade kings right.cpp wro", "wrong.cpp"},
        {"run --language pyp", "pypy3"},
        {"run --language=pyp", "pypy3"},
        {"run right.cpp --input pupp", "puppet.cpp"},
        {"export kings --format leg", "legacy"},
        {"completion fi", "fish"}};
    return cases;
}

class Completion : public Session {
protected:
    void save_script(const std::string& shell, const std::string& file) {
        scratch.write(file, json({"completion", shell}, 0, "reference")["text"].get<std::string>());
        options.environment["HOME"] = scratch / "home";
    }

    // In that shell, `judge` is a function that notes its words.
    void expect_completing(const Words& shell, const std::string& setup) const {
        UserTerminal terminal(shell, options, 200);
        std::string keys = setup + "; judge() { echo \"$*\" >> lines; }\n";
        for (const auto& [typed, completed] : tab_cases()) {
            keys += "judge " + typed + "\t\n";
        }
        terminal.type(keys + "echo fini''shed; exit\n");
        ASSERT_TRUE(terminal.comes_to_show("finished")) << terminal.screen();
        terminal.wait();
        const Words lines = split(read_file(scratch / "lines"), "\n");
        ASSERT_EQ(lines.size(), tab_cases().size()) << terminal.screen();
        for (std::size_t index = 0; index < lines.size(); ++index) {
            EXPECT_THAT(lines[index], HasSubstr(tab_cases()[index].second));
        }
    }
};

TEST_F(Completion, WorksInBash) {
    save_script("bash", "script");
    expect_completing({"bash", "--norc"}, "source ./script");
}

TEST_F(Completion, WorksInZshFromItsFunctionPath) {
    save_script("zsh", "functions/_judge");
    expect_completing({"zsh", "-f"}, "fpath=(./functions $fpath); autoload compinit; compinit -u -D");
}

TEST_F(Completion, WorksInFish) {
    save_script("fish", "script");
    for (const auto& [typed, completed] : tab_cases()) {
        const CommandResult result =
            Command({"fish", "--no-config", "-c", "source script; complete -C 'judge " + typed + "'"},
                    options)
                .wait();
        EXPECT_EQ(result.err, "");
        ASSERT_EQ(lines_of(result.out).size(), 1) << typed << "\n" << result.out;
        EXPECT_THAT(split(result.out, "\t\n").front(), EndsWith(completed));
    }
}

TEST_F(Completion, TheManPageHasEveryCommandAndOptionOfTheHelp) {
    scratch.write("judge.1", text({"manpage"}, 0));
    const CommandResult page = Command({"man", "--warnings", "-l", "judge.1"}, options).wait();
    EXPECT_EQ(page.err, "");
    const std::string overview = text({"--help"}, 0);
    const std::size_t start = overview.find("\n  ", overview.find("Subcommands:"));
    const Words rows = split(overview.substr(start, overview.find("\n\n", start) - start), "\n");
    EXPECT_GT(rows.size(), 15);
    for (const std::string& row : rows) {
        const std::string command = split(row, " ").front();
        EXPECT_THAT(page.out, HasSubstr("\n   judge " + command));
        for (const std::string& word : split(text({command, "--help"}, 0), " ,\n")) {
            EXPECT_TRUE(!word.starts_with("--") || contains(page.out, word)) << word;
        }
    }
}

}  // namespace
}  // namespace judge::test
