#include <rapidcheck.h>

#include "judge/package/reader.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

// A file and the content that is written over a sound package's, then the refusal's line and some of its
// words.
using FileBreakage = std::tuple<std::string, std::string, int, std::string>;

void expect_refused(const std::string& code, const std::vector<FileBreakage>& breakages) {
    for (const auto& [file, content, line, words] : breakages) {
        SCOPED_TRACE(testing::Message() << file << ":\n" << content);
        const Scratch scratch;
        const std::string sum = scratch.write_sum_package();
        scratch.write("sum/submissions/a.cpp", "");
        scratch.write("sum/generators/g.cpp", "");
        if (file.ends_with(".sha256")) {
            scratch.write("sum/generators/plan.yaml", "answers: a.cpp\n");
        }
        const std::string path = scratch.write("sum/" + file, content);
        const Diagnostic refusal = refusal_of([&] { package::read_package(sum); });
        EXPECT_EQ(refusal.code, code);
        EXPECT_TRUE(refusal.file.size() > sum.size() && path.starts_with(refusal.file)) << refusal.file;
        EXPECT_EQ(refusal.line, line);
        EXPECT_THAT(refusal.message + " " + refusal.hint, HasSubstr(words));
    }
}

TEST(BrokenPackage, ProblemYaml) {
    const std::string version = "problem_format_version: 2025-09\n";
    const std::string sound = version + "limits:\n  time_limit: 1\n";
    expect_refused(
        "broken-package",
        {
            {"problem.yaml", ",a\n", 1, "stray symbol"},
            {"problem.yaml", "{name: a}\n,\n", 2, "stray symbol"},
            {"problem.yaml", "- a list\n", 0, "must be a map"},
            {"problem.yaml", version + "name: a: b\n", 2, "not valid YAML"},
            {"problem.yaml", version + "limits: 1\n", 2, "limits must be a map"},
            {"problem.yaml", version + "limits:\n  time_limit: 1,5\n", 3, "not \"1,5\""},
            {"problem.yaml", version + "limits:\n  time_limit: 0\n", 3, "from 0.001"},
            {"problem.yaml", version + "limits:\n  time_limit: nan\n", 3, "must be a number"},
            {"problem.yaml", sound + "  memory: 256 MB\n", 4, "with no unit"},
            {"problem.yaml", sound + "  memory: 1.5\n", 4, "whole number"},
            {"problem.yaml", sound + "  memroy: 5\n", 4, "Did you mean \"memory\""},
            {"problem.yaml", sound + "  time_limit: 2\n", 4, "limits.time_limit is given twice"},
            {"problem.yaml", sound + "type: passfail\n", 4, "Did you mean \"pass-fail\""},
            {"problem.yaml", sound + "allow_file_writing: maybe\n", 4, "true or false"},
            {"problem.yaml", sound + "constants:\n  n: {tex: 1}\n", 5, "constants.n.value is missing"},
            {"problem.yaml", sound + "---\nallow_file_writing: true\n", 5, "second YAML document"},
        });
}

TEST(BrokenPackage, WhatCannotBeSeenInPastedYamlIsNamed) {
    const std::string version = "problem_format_version: 2025-09\n";
    expect_refused(
        "broken-package",
        {
            {"problem.yaml", "```yaml\n" + version + "```\n", 1, "Markdown fence"},
            {"problem.yaml", version + "limits:\n\ttime_limit: 1\n", 3, "with a tab"},
            {"problem.yaml", version + "limits:\n\u00A0\u00A0time_limit: 1\n", 3, "no-break space"},
            {"judge.yaml", "format:\u00A01\nchecker: exact\n", 1, "no-break space"},
        });
}

TEST(BrokenPackage, JudgeYaml) {
    expect_refused("broken-package", {
                                         {"judge.yaml", "format: 2\nnovelty: 1\n", 1, "Upgrade"},
                                         {"judge.yaml", "\nchecker: exakt\n", 2, "Did you mean \"exact\""},
                                         {"judge.yaml", "hint: [a]\n", 1, "Did you mean \"hints\""},
                                         {"judge.yaml", "hints:\n  - a\n  - after_attempt: true\n", 3,
                                          "hints[2].text is missing"},
                                         {"judge.yaml", "generators: ../elsewhere\n", 1, "no directory"},
                                     });
}

TEST(BrokenPackage, Plan) {
    const std::string plan = "generators/plan.yaml";
    const std::string start = "answers: a.cpp\ntests:\n";
    expect_refused("broken-package",
                   {
                       {plan, "tests: {}\n", 0, "answers is missing"},
                       {plan, "answers: b.cpp\n", 1, "no program \"b.cpp\""},
                       {plan, start + "  secret/3: ../submissions/a.cpp\n", 3, "no program"},
                       {plan, start + "  secret/3: \"\"\n", 3, "generator is missing"},
                       {plan, start + "  big: g.cpp\n", 3, "not a test's name"},
                       {plan, start + "  secret/../../x: g.cpp\n", 3, "not a test's name"},
                       {plan, start + "  secret/1: g.cpp\n", 3, "also written out"},
                       {plan, start + "  secret/3: g.cpp\n  secret/3: g.cpp\n", 4, "given twice"},
                       {"generators/hashes.sha256", "\n<<<<<<< HEAD\n", 2, "judge generate"},
                   });
}

TEST(BrokenPackage, Data) {
    expect_refused(
        "broken-package",
        {
            {"data/secret/3.in", "", 0, "Add 3.ans"},
            {"data/secret/3.ans", "", 0, "Add 3.in"},
            {"data/secret/3.yaml", "", 0, "belong to no test"},
            {"data/secret/1.yaml", "\nargs: one\n", 2, "args must be a list"},
            {"data/secret/test_group.yaml", "output_validator_args: [float_tolerence, 1]\n", 1,
             "float_tolerence"},
            {"data/secret/test_group.yaml", "output_validator_arg: x\n", 1, "\"output_validator_args\"?"},
            {"data/secret/test_group.yaml", "max_score: 5\n", 1, "type: scoring"},
            {"data/secret/test_group.yaml", "static_validation_score: 5\n", 1, "no static validator"},
            {"data/secret/testdata.yaml", "grading: custom\n", 1, "no grader"},
            {"data/secret/testdata.yaml", "\ngrader_flags: mini\n", 2, "Did you mean \"min\""},
            {"data/secret/testdata.yaml", "on_reject: break\non_reject: continue\n", 2, "given twice"},
        });
}

TEST(BrokenPackage, ANearlyRightNameIsNotPassedOver) {
    expect_refused("broken-package", {
                                         {"judge.yml", "", 0, "Rename it judge.yaml"},
                                         {"Judge.yaml.txt", "", 0, "Rename it judge.yaml"},
                                         {"generators/plan.yml", "", 0, "Rename it plan.yaml"},
                                         {"data/secret/test_group.yml", "", 0, "Rename it test_group.yaml"},
                                         {"data/secret/test-group.yaml", "", 0, "test_group.yaml"},
                                         {"data/secret/3.IN", "", 0, "Rename it 3.in"},
                                         {"data/secret/3.in.txt", "", 0, "Rename it 3.in"},
                                     });
}

TEST(BrokenPackage, WhatWouldBeGradedWronglyIsRefused) {
    const std::string sound = "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n";
    expect_refused("unsupported-package",
                   {{"problem.yaml", "problem_format_version: 2031-01\n", 0, "2031-01"}});
    expect_refused("broken-package",
                   {
                       {"problem.yaml", sound + "type: interactive\n", 0, "needs an output validator"},
                       {"problem.yaml", sound + "type: multi-pass\n", 0, "needs an output validator"},
                       {"problem.yaml", "validation: custom\n", 0, "needs an output validator"},
                       {"problem.yaml", sound + "type: [scoring, pass-fail]\n", 3, "both"},
                       {"output_validator.cpp", "", 0, "must be a directory"},
                       {".timelimit", "2 s\n", 1, "no unit"},
                       {"domjudge-problem.ini", "name = a\nspecial_run = boolfind\n", 2, "kept in DOMjudge"},
                       {"domjudge-problem.ini", "timelimit = 1\ntimelimit = 2\n", 2, "given twice"},
                   });
}

TEST(BrokenPackage, MissingParts) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    fs::remove_all(sum + "/data/secret");
    EXPECT_THAT(refusal_of([&] { package::read_package(sum); }).message, HasSubstr("no secret tests"));
    fs::remove(sum + "/problem.yaml");
    EXPECT_THAT(refusal_of([&] { package::read_package(sum); }).message, HasSubstr("no problem.yaml"));
}

TEST(BrokenPackage, AnySlipInProblemYamlIsReadOrRefusedWithARemedy) {
    const Scratch scratch;
    const std::string sum =
        scratch.write_sum_package("sum", "source: [a, {name: b}]\nconstants: {n: {value: 1}}\n");
    const std::string sound = read_file(sum + "/problem.yaml");
    EXPECT_TRUE(rc::check([&] {
        const auto place = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, sound.size()));
        const auto slip = *rc::gen::resize(
            3, rc::gen::container<std::string>(rc::gen::elementOf(std::string(":-[]{}&*!|\",?\n\t \xFF"))));
        scratch.write("sum/problem.yaml", std::string(sound).replace(place, 2, slip));
        const Diagnostic refusal = refusal_of([&] { package::read_package(sum); });
        RC_ASSERT(refusal.code == "nothing thrown" ||
                  (refusal.file == sum + "/problem.yaml" && !refusal.hint.empty()));
    }));
}

}  // namespace
}  // namespace judge::test
