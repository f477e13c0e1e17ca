#include "judge/package/digest.hpp"
#include "judge/package/reader.hpp"
#include "judge/package/solutions/submissions.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/saved_text.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

class Versions : public testing::Test {
protected:
    Problem read_with(const std::map<std::string, std::string>& files) const {
        for (const auto& [name, content] : files) {
            scratch.write("sum/" + name, content);
        }
        return package::read_package(sum);
    }

    static Words remarks_on(const Problem& problem) {
        Words codes;
        std::ranges::transform(problem.remarks, std::back_inserter(codes), &Diagnostic::code);
        return codes;
    }

    Scratch scratch;
    std::string sum = scratch.write_sum_package();
};

TEST_F(Versions, EachIsRecognised) {
    for (const auto& [yaml, format] :
         {std::pair{"", PackageFormat::legacy},
          {"problem_format_version: legacy-icpc", PackageFormat::legacy_icpc},
          {"problem_format_version: 2023-07-draft", PackageFormat::icpc_2023_07_draft},
          {"problem_format_version: 2025-09", PackageFormat::icpc_2025_09}}) {
        const Problem problem = read_with({{"problem.yaml", yaml}});
        EXPECT_EQ(problem.format, format);
        EXPECT_EQ(problem.timing.accepted_to_limit, problem.is_legacy() ? 5 : 2);
        EXPECT_FALSE(problem.timing.limit_is_stated);
    }
}

TEST_F(Versions, DomjudgesSettingsWinOverItsTimeLimitFile) {
    EXPECT_EQ(read_with({{"problem.yaml", ""}, {".timelimit", "2.5\r\n"}}).limits.time, Seconds(2.5));
    const Problem problem = read_with({{"domjudge-problem.ini", "timelimit='3'\nname = \"A; B\" ; why\n"}});
    EXPECT_EQ(problem.limits.time, Seconds(3));
    EXPECT_EQ(problem.name, "A; B");
    EXPECT_THAT(remarks_on(problem), ElementsAre("two-time-limits"));
}

TEST_F(Versions, LegacySettingsAreInheritedKeyByKey) {
    const Problem problem =
        read_with({{"problem.yaml", "type: scoring\nvalidator_flags: case_sensitive\n"},
                   {"data/testdata.yaml", "accept_score: 7\ngrader_flags: min\n"},
                   {"data/secret/testdata.yaml", "output_validator_flags: float_tolerance 1e-6"},
                   {"data/secret/big/testdata.yaml", "grader_flags: max\n"},
                   {"data/secret/big/1.in", ""},
                   {"data/secret/big/1.ans", ""}});
    EXPECT_THAT(problem.tests.back().checker_arguments,
                ElementsAre("case_sensitive", "float_tolerance", "1e-6"));
    const TestGroup secret = problem.scoring.value_or(TestGroup()).groups.at(1);
    EXPECT_EQ(secret.score_rule, ScoreRule::least);
    EXPECT_EQ(secret.groups.at(0).score_rule, ScoreRule::most);
    EXPECT_EQ(secret.groups.at(0).accept_score, 7);
}

TEST_F(Versions, WhatHasNoEffectIsRemarkedOn) {
    scratch.write("common.txt", "");
    fs::create_symlink("../common.txt", sum + "/notes.txt");
    const Problem problem =
        read_with({{"problem.yaml", "colour: blue\nlicense: mit\n"},
                   {"output_validators/check.cpp", ""},
                   {"include/python/main.py", ""},
                   {"data/secret/testdata.yaml", "input_validator_flags: a\ninput_validator_flags: b\n"}});
    EXPECT_THAT(remarks_on(problem), ElementsAre("unknown-key", "unused-validator", "duplicate-key",
                                                 "unknown-language", "outside-link"));
    EXPECT_THAT(problem.tests.back().validator_arguments.at(""), ElementsAre("b"));
    EXPECT_THAT(problem.output_validators, IsEmpty());
}

TEST_F(Versions, LabelsComeFromOddFoldersAndFromComments) {
    const Problem problem =
        read_with({{"problem.yaml", ""},
                   {"submissions/accepted/.gitkeep", ""},
                   {"submissions/other/a.c", "// @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n"},
                   {"submissions/runtime_error/b.c", ""}});
    const auto all = package::read_submissions(problem).all;
    ASSERT_EQ(all.size(), 2);
    EXPECT_THAT(all[0].final_verdicts, ElementsAre(Verdict::accepted, Verdict::time_limit_exceeded));
    EXPECT_THAT(all[1].final_verdicts, ElementsAre(Verdict::run_time_error));
}

TEST_F(Versions, LegacyFilesReadTheSameHoweverTheyWereSaved) {
    const std::map<std::string, std::string> files{
        {"problem.yaml", "type: scoring\nlimits:\n  memory: \"99\"\n"},
        {"data/secret/testdata.yaml", "accept_score: '3'\nrange: 0 6\n"},
        {"domjudge-problem.ini", "name = Sum\ntimelimit = 2\n"}};
    const std::string clean = package::digest_of(read_with(files));
    for (const auto& [name, content] : files) {
        for (const auto& [way, bytes] : ways_to_save(content)) {
            EXPECT_EQ(package::digest_of(read_with({{name, bytes}})), clean) << name << " " << way;
        }
    }
}

}  // namespace
}  // namespace judge::test
