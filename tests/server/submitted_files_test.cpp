#include "tests/server/served.hpp"

namespace judge::test {
namespace {

class SubmittedFiles : public Served {
protected:
    std::string send_file(const std::string& language, const std::string& name) const {
        const Reply reply = send_form("team1", "~/submissions",
                                      {{.name = "problem", .content = "sum"},
                                       {.name = "language", .content = language},
                                       {.name = "entry_point", .content = "Start"},
                                       {.name = "code[]", .content = right, .filename = name}});
        return nlohmann::json::parse(reply.body).at("id");
    }
};

TEST_F(SubmittedFiles, NothingButAFileManagersLeavingsIsACompileError) {
    start();
    EXPECT_EQ(verdict(send_file("cpp", ".DS_Store")), "CE");
}

TEST_F(SubmittedFiles, OnlyCAndCppHaveNoEntryPoint) {
    const std::string table =
        scratch.write("languages.yaml", "cython: {like: c, code: cython, name: Cython}\n");
    launcher = {"env", "JUDGE_LANGUAGES=" + table};
    start();
    wait_until([&] { return contains(get("team1", "~/languages").dump(), "cython"); }, "the languages");
    for (const std::string& language : Words{"c", "cpp", "cpp17", "cython"}) {
        const std::string path = "~/submissions/" + send_file(language, "a.c");
        EXPECT_EQ(get("team1", path).at("entry_point").is_null(), language != "cython") << language;
        EXPECT_TRUE(get("team2", path).at("entry_point").is_null()) << language;
    }
}

TEST_F(SubmittedFiles, SubmitTakesTheLanguageOfMostFiles) {
    start();
    wait_until([&] { return contains(get("team1", "~/languages").dump(), "cpp"); }, "the languages");
    for (const char* name : {"main.c", "sum.c", "generator.cpp"}) {
        scratch.write(fs::path("work") / name, "");
    }
    const CommandResult result =
        run_judge({"submit", "sum", "work", "--server", url(), "--user", "team1", "--no-wait", "--json"},
                  {.environment = {{"JUDGE_PASSWORD", "password-team1"}}, .directory = scratch.path()});
    ASSERT_EQ(result.exit_code, 0) << result.out << result.err;
    EXPECT_EQ(each(get("team1", "~/submissions"), "language_id"), Words{"c"});
}

}  // namespace
}  // namespace judge::test
