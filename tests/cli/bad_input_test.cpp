#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

class BadInput : public Session {
protected:
    // The cause and the remedy are the same in both forms, and text leaves stdout empty.
    void expect_error(const Words& arguments, const char* code, const char* words, int exit_code = 2) const {
        SCOPED_TRACE(testing::PrintToString(arguments));
        const Json error = json(arguments, exit_code, "error")["error"];
        EXPECT_EQ(error["code"], code);
        const CommandResult result = run_judge(arguments, options);
        EXPECT_EQ(result.exit_code, exit_code);
        EXPECT_EQ(result.out, "");
        EXPECT_THAT(result.err, HasSubstr(words));
        EXPECT_THAT(result.err, EndsWith(error["message"].get<std::string>() + "\n  " +
                                         error["hint"].get<std::string>() + "\n"));
    }
};

TEST_F(BadInput, Usage) {
    expect_error({}, "usage", "no command");
    expect_error({"garde"}, "usage", "Did you mean \"grade\"");
    expect_error({"grade", "sum"}, "usage", "SOURCE");
    expect_error({"grade", "sum", "right.cpp", "--fast"}, "usage", "--fast");
    expect_error({"list", "extra"}, "usage", "judge list --help");
    expect_error({"list", "--json=no"}, "usage", "json");
    for (const char* option : {"--time-limit", "--memory-limit", "--jobs"}) {
        for (const char* value : {"0", "-1", "nan", "1,5", "2s", "0x10", "99999999999999999999"}) {
            expect_error({"grade", "sum", "right.cpp", option, value}, "usage", option);
        }
    }
}

TEST_F(BadInput, Sources) {
    make_directories(scratch / "empty");
    expect_error({"grade", "sum", "absent.cpp"}, "missing-file", "absent.cpp");
    expect_error({"grade", "sum", JUDGE_BIN_DIR "/judge"}, "binary-source", "binary");
    expect_error({"grade", "sum", "empty"}, "unknown-language", "no source file");
    expect_error({"grade", "sum", scratch.write("a.cob", "STOP RUN.")}, "unknown-language", "--language cpp");
    expect_error({"grade", "sum", "right.cpp", "--language", "c++"}, "unknown-language",
                 "Did you mean \"cpp\"");
    EXPECT_EQ(json({"grade", "sum", "\xFF.cpp"}, 2, "error")["error"]["file"], "\uFFFD.cpp");
}

TEST_F(BadInput, Problems) {
    expect_error({"grade", "king", "right.cpp"}, "unknown-problem", "Did you mean \"kings\"");
    expect_error({"show", "knight"}, "unknown-problem", "Did you mean \"chineseknight\"");
    expect_error({"grade", "right.cpp", "kings"}, "unknown-problem", "The problem comes first");
    expect_error({"grade", ".", "right.cpp"}, "broken-package", "no problem.yaml");
    expect_error({"generate", "sum"}, "no-plan", "plan.yaml");
    expect_error({"hint", "kings", "5"}, "unknown-hint", "4 hints");
    fs::remove_all(scratch / "sum/data/sample");
    expect_error({"grade", "sum", "right.cpp", "--samples"}, "no-samples", "Leave out --samples");
    scratch.write("sum/judge.yaml", "\nchecker: [");
    expect_error({"grade", "sum", "right.cpp"}, "broken-package", "sum/judge.yaml:2: ");
    EXPECT_EQ(json({"show", "sum"}, 2, "error")["error"]["line"], 2);
    scratch.write("sum/problem.yaml", "problem_format_version: 2031-01");
    expect_error({"grade", "sum", "right.cpp"}, "unsupported-package", "2031-01");
}

TEST_F(BadInput, Check) {
    expect_error({"check", "token", "right.cpp", "right.cpp"}, "unknown-checker", "Did you mean \"tokens\"");
    expect_error({"check", "exact", "absent", "right.cpp"}, "missing-file", "answer file");
    expect_error({"check", "exact", "right.cpp", "sum"}, "unreadable-file", "directory");
}

TEST_F(BadInput, Environment) {
    options.environment = {{"JUDGE_CACHE_MIB", "2G"}};
    expect_error({"grade", "sum", "right.cpp"}, "bad-environment", "JUDGE_CACHE_MIB");
    options.environment = {{"JUDGE_DISABLE", "seccomp"}};
    expect_error({"grade", "sum", "right.cpp"}, "bad-environment", "JUDGE_DISABLE");
    options.environment = {{"JUDGE_CACHE_DIR", "right.cpp"}};
    expect_error({"grade", "sum", "right.cpp"}, "no-cache", "JUDGE_CACHE_DIR", 3);
}

}  // namespace
}  // namespace judge::test
