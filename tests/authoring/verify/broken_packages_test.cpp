// One deliberately broken package for each check.
#include "tests/authoring/sum_problem.hpp"

namespace judge::test {
namespace {

struct Breakage {
    Breakage(std::string the_name, Files the_changes, std::string the_code, std::string the_place,
             std::string it_says, std::string the_flag = "--no-cache")
        : name(std::move(the_name)),
          changes(std::move(the_changes)),
          code(std::move(the_code)),
          place(std::move(the_place)),
          says(std::move(it_says)),
          flag(std::move(the_flag)) {}

    std::string name;
    Files changes;
    std::string code;
    std::string place;  // how the diagnostic's file ends
    std::string says;
    std::string flag;
};

constexpr const char* gone = SumProblem::removed;
constexpr const char* expectations = "submissions/submissions.yaml";
constexpr const char* secret_settings = "data/secret/test_group.yaml";
constexpr const char* says_yes = "int main() { return 42; }";
constexpr const char* prints_the_clock =
    "#include <cstdio>\n#include <ctime>\nint main() { std::printf(\"1 %ld\\n\", std::time(0)); }";
const std::string one_planned_test = "tests: {secret/3: pair.cpp 7 7}\n";
const std::string other_hashes = sha256("") + "  secret/3.in\n" + sha256("") + "  secret/3.ans\n";

Files output_case(const std::string& folder, const std::string& output) {
    const std::string start = "data/" + folder + "/a.";
    return {{start + "in", "1 1\n"}, {start + "ans", "2\n"}, {start + "out", output}};
}

Files many_zero_answers() {
    Files files;
    for (int number = 10; number < 30; ++number) {
        const std::string text = std::to_string(number);
        files["data/secret/" + text + ".in"] = replace_all("N -N\n", "N", text);
        files["data/secret/" + text + ".ans"] = "0\n";
    }
    return files;
}

Files domain_with(const std::string& keys, const std::string& second_solution = also_right) {
    return with_plan("exhaustive: {" + keys + "}\n", {{"submissions/accepted/two.cpp", second_solution}});
}

std::vector<Breakage> errors() {
    const std::string tenth = "time_limit: 0.1, time_resolution: 0.1";
    return {
        {"InvalidTest",
         {{"data/secret/1.in", "10 20 \n"}},
         "invalid-test-input",
         "secret/1.in",
         "not a pair"},
        {"ValidatorExitsWithZero",
         {{"input_validators/zero.cpp", "int main() {}"}},
         "invalid-test-input",
         "1.in",
         "valid is 42"},
        {"ValidInvalidInput",
         {{"data/invalid_input/a.in", "1 1\n"}},
         "invalid-input-accepted",
         "a.in",
         "accepts"},
        {"RunawayValidator",
         {{"input_validators/loud.cpp",
           "#include <cstdio>\nint main() { for (;;) std::printf(\"%9999d\", 1); }"}},
         "validator-failed",
         "1.in",
         "wrote more"},
        {"ArgumentsForNoValidator",
         {{secret_settings, "input_validator_args: {valid: [a]}"}},
         "unknown-validator",
         "1.in",
         "\"valid\""},
        {"ClockSeededGenerator",
         {{"generators/now.cpp", prints_the_clock},
          {"generators/plan.yaml", "answers: accepted/sum.cpp\ntests: {secret/3: now.cpp}"}},
         "nondeterministic-generator",
         "now.cpp",
         "secret/3.in"},
        {"StaleHashes", with_plan(one_planned_test, {{"generators/hashes.sha256", other_hashes}}),
         "hash-mismatch", "hashes.sha256", "secret/3.in"},
        {"NoHashes", with_plan(one_planned_test), "missing-hash", "hashes.sha256", "secret/3.in"},
        {"FailingGenerator", with_plan("tests: {secret/3: pair.cpp 1 fail}"), "package-program-failed",
         "pair.cpp", "code 1"},
        {"NoAcceptedSolution",
         {{"submissions/accepted", gone}},
         "no-accepted-solution",
         "accepted",
         "no accepted"},
        {"SolutionDoesNotCompile",
         {{"submissions/wrong_answer/a.cpp", "oops"}},
         "compile-error",
         "a.cpp",
         "oops"},
        {"CheckerDoesNotCompile",
         {{"output_validator/a.cpp", "oops"}},
         "compile-error",
         "output_validator",
         "oops"},
        {"WrongAcceptedSolution",
         {{"submissions/accepted/b.cpp", wrong_on_ten}},
         "unexpected-verdict",
         "b.cpp",
         "WA on secret/1"},
        {"UncaughtWrongSolution",
         {{"submissions/wrong_answer/b.cpp", wrong_from_37}},
         "unexpected-verdict",
         "b.cpp",
         "never does"},
        {"WrongKindOfFailure",
         {{"submissions/run_time_error/b.cpp", wrong_if_positive}},
         "unexpected-verdict",
         "b.cpp",
         "AC or RTE"},
        {"FailsOnTheWrongTests",
         {{"submissions/rejected/b.cpp", wrong_if_positive},
          {expectations, "rejected/*: {sample: {permitted: [AC]}}"}},
         "unexpected-verdict",
         "b.cpp",
         "WA on sample/1"},
        {"OddSolution",
         {{"submissions/accepted/b.cpp", wrong_on_ten}},
         "references-disagree",
         "secret/1.in",
         "odd one out is accepted/b.cpp"},
        {"OddAnswer",
         {{"submissions/accepted/b.cpp", also_right}, {"data/secret/1.ans", "31\n"}},
         "references-disagree",
         "secret/1.in",
         "odd one out is the answer file"},
        {"MessageNeverGiven", with_checker("", {{expectations, "accepted/sum.cpp: {message: off by}"}}),
         "missing-message", "submissions.yaml", "off by"},
        {"Contradiction",
         {{expectations, "accepted/*: {required: [WA]}"}},
         "contradictory-expectations",
         "submissions.yaml",
         "sum.cpp"},
        {"MistypedExpectation",
         {{expectations, "accepted/*: {permited: [AC]}"}},
         "broken-package",
         "submissions.yaml",
         "permited"},
        {"CheckerAcceptsAll", with_checker("yes"), "checker-accepts-junk", "output_validator",
         "random bytes"},
        {"CheckerFailsOnJunk", with_checker("fragile"), "checker-failed", "output_validator", "random bytes"},
        {"AnswerIsNoCount",
         {{"judge.yaml", "checker: count"}, {"data/secret/2.ans", "zero\n"}},
         "answer-rejected",
         "2.ans",
         "secret/2"},
        {"InvalidOutputPasses", output_case("invalid_output", "2\n"), "invalid-output-accepted", "a.out",
         "accepts"},
        {"ValidOutputFails", output_case("valid_output", "3\n"), "valid-output-rejected", "a.out",
         "expected"},
        {"OutputMissing", output_case("valid_output", gone), "incomplete-case", "a.in", ".out"},
        {"TightLimit",
         {{"problem.yaml", with_limits("time_limit: 1, time_multipliers: {ac_to_time_limit: 20}")},
          {"submissions/accepted/b.cpp", takes_120_ms}},
         "time-limit-too-tight",
         "problem.yaml",
         "accepted/b.cpp"},
        {"LooseLimit",
         {{"problem.yaml", with_limits(tenth + ", time_multipliers: {time_limit_to_tle: 20}")},
          {"submissions/time_limit_exceeded/b.cpp", takes_120_ms}},
         "time-limit-too-loose",
         "problem.yaml",
         "b.cpp"},
        {"NoRoomForALimit",
         {{"problem.yaml", with_limits("")}, {"submissions/time_limit_exceeded/b.cpp", takes_120_ms}},
         "no-time-limit-fits",
         "problem.yaml",
         "b.cpp"},
        {"LimitOffTheGrid",
         {{"problem.yaml", with_limits("time_limit: 1.5")}},
         "time-limit-resolution",
         "problem.yaml",
         "1.5 s"},
        {"AllOptOut",
         {{expectations, "accepted: {use_for_time_limit: false}"}},
         "no-lower-bound",
         "problem.yaml",
         "from below"},
        {"DomainDisputed", domain_with("generator: 'pair.cpp {batch}0 1', batches: 6", wrong_from_37),
         "references-disagree", "plan.yaml", "no majority", "--exhaustive"},
        {"DomainCrashes", domain_with("generator: 'pair.cpp {batch}0 1', batches: 6", crashes_from_37),
         "references-disagree", "plan.yaml", "odd one out is accepted/two.cpp", "--exhaustive"},
        {"DomainTooSmall", domain_with("generator: 'pair.cpp {batch} 1', batches: 2, cases: 3"),
         "incomplete-domain", "pair.cpp", "hold 2 cases", "--exhaustive"},
        {"DomainRepeats", domain_with("generator: 'pair.cpp {batch}00 1', batches: 2"), "incomplete-domain",
         "pair.cpp", "only 1 of", "--exhaustive"},
        {"DomainInvalid", domain_with("generator: 'pair.cpp {batch} x', batches: 2"),
         "invalid-generated-input", "pair.cpp", "not a pair", "--exhaustive"},
        {"DomainGeneratorFails", domain_with("generator: 'pair.cpp {batch} fail', batches: 2"),
         "generator-failed", "pair.cpp", "code 1", "--exhaustive"},
        {"DomainHasOneReference", domain_with("generator: 'pair.cpp {batch} 1', batches: 2", gone),
         "too-few-references", "plan.yaml", "two or more", "--exhaustive"},
    };
}

std::vector<Breakage> warnings() {
    return {
        {"DuplicateTest",
         {{"data/secret/3.in", "10 20\n"}, {"data/secret/3.ans", "30\n"}},
         "duplicate-test",
         "3.in",
         "secret/1"},
        {"UniformAnswers", many_zero_answers(), "uniform-answers", "data", "21 of the 23"},
        {"SingleCatch",
         {{"submissions/wrong_answer/b.cpp", wrong_on_ten}},
         "single-catch",
         "b.cpp",
         "only secret/1"},
        {"VaryingOutput",
         {{"submissions/wrong_answer/b.cpp", prints_the_clock}},
         "output-varies",
         "b.cpp",
         "sample/1"},
        {"HugeTolerance",
         {{secret_settings, "output_validator_args: [float_tolerance, 1e6]"}},
         "absurd-tolerance",
         "test_group.yaml",
         "1e6"},
        {"TinyTolerance",
         {{"data/secret/1.yaml", "output_validator_args: [float_tolerance, 1e-30]"}},
         "absurd-tolerance",
         "1.yaml",
         "finer"},
        {"ToleranceOnIntegers",
         {{secret_settings, "output_validator_args: [float_tolerance, 1e-6]"}},
         "tolerance-on-integers",
         "test_group.yaml",
         "integers"},
        {"Crlf", {{"data/secret/1.in", "10 20\r\n"}}, "crlf", "1.in", "CRLF"},
        {"ByteOrderMark", {{"data/secret/1.ans", "\uFEFF30\n"}}, "byte-order-mark", "1.ans", "mark"},
        {"Utf16",
         {{"data/secret/2.ans", {'\xFF', '\xFE', '0', '\0', '\n', '\0'}}},
         "wide-encoding",
         "2.ans",
         "UTF-16"},
        {"NoValidator", {{"input_validators", gone}}, "no-input-validator", "input_validators", "nothing"},
        {"LaxValidator",
         {{"input_validators/validate.cpp", says_yes}},
         "validator-accepts-junk",
         "input_validators",
         "random"},
        {"OtherLanguage", {{"submissions/accepted/a.jl", "main = 3"}}, "program-skipped", "a.jl", "not run"},
        {"NoStatement", {{"statement", gone}}, "no-statement", "statement", "no statement"},
        {"StrayFile", {{"submissions/a.cpp", also_right}}, "ignored-file", "a.cpp", "no effect"},
        {"UnknownFolder",
         {{"submissions/experiments/a.cpp", also_right}},
         "no-expectation",
         "a.cpp",
         "which verdict"},
        {"PatternMatchesNothing",
         {{expectations, "sum.cpp: {permitted: [AC]}"}},
         "unmatched-pattern",
         "submissions.yaml",
         "sum.cpp"},
        {"UnusedHash", with_plan("", {{"generators/hashes.sha256", other_hashes}}), "unused-hash",
         "hashes.sha256", "secret/3"},
    };
}

void expect_diagnosed(const json& report, const Breakage& breakage, const std::string& severity) {
    const json diagnostic = diagnostic_in(report, breakage.code);
    EXPECT_EQ(diagnostic.at("severity"), severity);
    EXPECT_THAT(text_of(diagnostic.at("file")), testing::EndsWith(breakage.place));
    EXPECT_THAT(text_of(diagnostic.at("message")), HasSubstr(breakage.says));
    EXPECT_THAT(text_of(diagnostic.at("hint")), Not(IsEmpty()));
}

class Error : public testing::TestWithParam<Breakage> {};
class Warning : public testing::TestWithParam<Breakage> {};

TEST_P(Error, FailsThePackage) {
    expect_diagnosed(SumProblem(GetParam().changes).run("verify", 1, {GetParam().flag}), GetParam(), "error");
}

TEST_P(Warning, FailsOnlyWhenStrict) {
    const SumProblem problem(GetParam().changes);
    expect_diagnosed(problem.run("verify", 0), GetParam(), "warning");
    // This time from reused runs.
    expect_diagnosed(problem.run("verify", 1, {"--strict"}), GetParam(), "warning");
}

std::string name_of_breakage(const testing::TestParamInfo<Breakage>& info) {
    return info.param.name;
}

INSTANTIATE_TEST_SUITE_P(Broken, Error, testing::ValuesIn(errors()), name_of_breakage);
INSTANTIATE_TEST_SUITE_P(Broken, Warning, testing::ValuesIn(warnings()), name_of_breakage);

}  // namespace
}  // namespace judge::test
