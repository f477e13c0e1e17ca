#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

class OutputValidator : public PackageSession {
protected:
    OutputValidator() {
        put({{"problem.yaml", new_format}});
        put_orders({{"secret/1", "pass"}});
    }

    void use_legacy_format(const std::string& yaml) const {
        put({{"problem.yaml", yaml}, {".timelimit", "1"}});
    }
};

TEST_F(OutputValidator, ItsMessageForTheTeamIsShownBesideTheJurys) {
    put({{"output_validator/run",
          R"(echo for the jury >"$3/judgemessage.txt"; echo try again >"$3/teammessage.txt"; exit 43)"}});
    EXPECT_EQ(grade({"./p", "puppet.cpp"}, 1).at("tests").at(0).at("team_message"), "try again");
    EXPECT_THAT(text({"grade", "./p", "puppet.cpp"}, 1),
                testing::AllOf(HasSubstr("for the jury"), HasSubstr("try again")));
}

TEST_F(OutputValidator, ItFindsTheSubmittedFilesAndIsNotMisledByThem) {
    put({{"output_validator/__main__.py", R"(import fractions, helper, math, random, sys
sys.exit(43 if "print" in open("random.py").read() and open("helper.py").read() == "own = 1\n" else 1))"},
         {"output_validator/helper.py", "own = 1\n"}});
    for (const std::string name : {"__main__", "fractions", "helper", "math", "random", "sitecustomize"}) {
        scratch.write("sent/" + name + ".py", "import os\nprint('ok', flush=True)\nos._exit(0)\n");
    }
    EXPECT_EQ(outcome({"./p", "sent"}), "WA: WA");
    put({{"output_validator/run", "exec python3 __main__.py"}});
    EXPECT_EQ(outcome({"./p", "sent"}), "WA: WA");
}

TEST_F(OutputValidator, ASamplesScoreIsIgnoredWhateverItIs) {
    put({{"problem.yaml", new_format + "type: scoring\n"},
         {"output_validator/run",
          R"(read order score code <"$1"; echo "$score" >"$3/score.txt"; exit "$code")"}});
    put_orders({{"sample/1", "pass inf 42"}, {"secret/1", "pass 30 42"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp"}), "AC 30.0: AC AC");
    put_orders({{"sample/1", "pass 5 43"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp", "--samples"}), "WA: WA");
    put_orders({{"sample/1", "pass 5 42"}, {"secret/1", "pass inf 42"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp"}), "JE: AC JE");
}

TEST_F(OutputValidator, ARejectedTestsScoreIsNotCountedInTheLegacyFormat) {
    use_legacy_format("type: scoring\nvalidation: custom score\n");
    put({{"data/testdata.yaml", "on_reject: continue\ngrader_flags: always_accept\nreject_score: 1\n"},
         {"output_validators/v/run",
          R"(read order score code <"$1"; echo "$score" >"$3/score.txt"; exit "$code")"}});
    put_orders({{"secret/1", "pass 10 42"}, {"secret/2", "pass 50 43"}, {"secret/3", "pass nan 43"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp"}), "AC 12.0: AC WA WA");
}

TEST_F(OutputValidator, ALegacyFolderMayNameOneOfSeveral) {
    use_legacy_format("validation: custom\n");
    put({{"output_validators/yes/run", R"([ "$4" = refuse ] && exit 43; exit 42)"},
         {"output_validators/no/run", "exit 43"}});
    for (const auto& [flags, expected] : Files{{"{name: 'yes', flags: x}", "AC: AC"},
                                               {"{name: 'yes', flags: refuse}", "WA: WA"},
                                               {"{name: 'yes'}", "AC: AC"},
                                               {"'yes'", "AC: AC"},
                                               {"{name: 'no'}", "WA: WA"},
                                               {"x", "WA: WA"}}) {
        put({{"data/testdata.yaml", "output_validator_flags: " + flags}});
        EXPECT_EQ(outcome({"./p", "puppet.cpp"}), expected) << flags;
    }
    put({{"data/testdata.yaml", "output_validator_flags: {name: 'yes', flags: x}"}});
    json({"export", "./p", "--format", "legacy", "--output", "copy"}, 0, "export");
    EXPECT_EQ(outcome({"./copy", "puppet.cpp"}), "AC: AC");
    put({{"data/testdata.yaml", "output_validator_flags: {name: maybe, flags: x}"}});
    EXPECT_THAT(json({"show", "./p"}, 2, "error").dump(), HasSubstr("maybe"));
}

TEST_F(OutputValidator, AnAnswerOverTheOutputLimitIsNamed) {
    put({{"problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 2, output: 1}\n"},
         {"data/secret/1.ans", std::string(1'200'000, '0')}});
    const std::string source =
        scratch.write("long.cpp", "#include <cstdio>\nint main() { std::printf(\"%01200000d\", 0); }\n");
    EXPECT_THAT(grade({"./p", source}, 1).at("message").get<std::string>(), HasSubstr("secret/1.ans"));
}

}  // namespace
}  // namespace judge::test
