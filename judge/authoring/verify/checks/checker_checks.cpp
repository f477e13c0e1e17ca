#include <fmt/ranges.h>

#include "judge/authoring/verify/checks/package_checks.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/toolchain/cache/file_facts.hpp"

namespace judge::authoring {
namespace {

struct Junk {
    std::string name;
    std::string output;
    std::optional<Severity>
        if_accepted;  // nothing where it could be right, and must only not break the checker
};

std::string with_every_token(std::string_view answer, std::string_view token) {
    std::string output;
    for (const std::string_view line : lines_of(answer)) {
        output += fmt::format("{}\n", fmt::join(std::vector(split(line, " \t").size(), token), " "));
    }
    return output;
}

std::vector<Junk> junk_like(const std::string& answer) {
    const bool blank = trimmed(answer).empty();
    const std::string start = answer.substr(0, kibibytes(64).count);
    return {
        {.name = "random bytes", .output = binary_junk(), .if_accepted = Severity::error},
        {.name = "random words", .output = "qzx! wvk? %s%n jjq\n", .if_accepted = Severity::error},
        {.name = "an empty output",
         .output = "",
         .if_accepted = blank ? std::nullopt : std::optional(Severity::warning)},
        {.name = "the answer with junk after it",
         .output = answer + "\nqzx! 7\n",
         .if_accepted = Severity::warning},
        {.name = "\"nan\" for every token",
         .output = with_every_token(start, "nan"),
         .if_accepted =
             blank || contains(lower_case(start), "nan") ? std::nullopt : std::optional(Severity::error)},
        {.name = "half of the answer",
         .output = answer.substr(0, answer.size() / 2),
         .if_accepted = std::nullopt},
        {.name = "0 for every token", .output = with_every_token(start, "0"), .if_accepted = std::nullopt},
        {.name = "-2000000000 for every token",
         .output = with_every_token(start, "-2000000000"),
         .if_accepted = std::nullopt},
        {.name = "2147483647 for every token",
         .output = with_every_token(start, "2147483647"),
         .if_accepted = std::nullopt},
        {.name = "a number of 100,000 digits",
         .output = std::string(100'000, '9') + "\n",
         .if_accepted = std::nullopt}};
}

std::string whole_text(const fs::path& file) {
    return read_text_file(file, Bytes{fs::file_size(file)});
}

struct CheckerTester {
    const ProblemContext& tools;
    RunCache& run_cache;
    Findings& findings;

    grading::Check check(const TestCase& test, std::string_view output) const {
        const toolchain::RememberingHasher hasher{tools.context.cache};
        const std::string key =
            Digest()
                .add(tools.checker.digest())
                .add(hasher(test.input))
                .add(hasher(test.answer))
                .add(fmt::format("{} {}", test.checker_arguments, test.validator_arguments))
                .add(test.output_validator)
                .add(output)
                .hex();
        if (const std::optional<RunCache::Record> known = run_cache.find(key)) {
            return {.outcome = known->empty() ? checkers::Outcome::accepted : checkers::Outcome::wrong_answer,
                    .message = known->empty() ? "" : known->front()};
        }
        grading::Check result = tools.checker.check(test, MemoryFile(output).get(), tools.context.stop);
        if (result.outcome != checkers::Outcome::judge_error) {
            run_cache.keep(key, result.accepted() ? RunCache::Record{} : RunCache::Record{result.message});
        }
        return result;
    }

    void report_failure(const fs::path& place, std::string_view what, const TestCase& test,
                        const grading::Check& check) const {
        findings.fail(
            {.code = "checker-failed",
             .message = fmt::format("given {} on {}, {}", what, test.name, check.message),
             .hint = "Check every read and range: any output must get 42 or 43, or a contestant gets JE.",
             .file = place});
    }

    // Each kind of fault is told once.
    void feed_junk(const std::vector<TestCase>& tests) const {
        const fs::path place = tools.problem.checker_place();
        bool failed = false;
        std::map<Severity, std::vector<std::string>> accepted;
        std::set<std::string> told;
        for (const std::size_t index : std::set<std::size_t>{0, tests.size() / 2, tests.size() - 1}) {
            for (const Junk& junk : junk_like(whole_text(tests[index].answer))) {
                const grading::Check result = failed ? grading::Check{} : check(tests[index], junk.output);
                const std::optional<Severity> severity = result.accepted() ? junk.if_accepted : std::nullopt;
                if (severity && told.insert(junk.name).second) {
                    accepted[*severity].push_back(junk.name + " on " + tests[index].name);
                } else if (result.outcome == checkers::Outcome::judge_error && !std::exchange(failed, true)) {
                    report_failure(place, junk.name, tests[index], result);
                }
            }
        }
        for (const auto& [severity, kinds] : accepted) {
            findings.all.push_back(
                {.severity = severity,
                 .diagnostic = {
                     .code = "checker-accepts-junk",
                     .message = "the checker accepts " + listed(kinds),
                     .hint =
                         "Exit with 43 when a read fails, a value is out of range, or more output follows.",
                     .file = place}});
        }
    }

    // With a checker of its own a package may keep anything in a secret answer, but solvers see a sample's.
    void feed_answer(const TestCase& test) const {
        const bool own_checker = !tools.problem.output_validators.empty();
        if (own_checker && !test.is_sample()) {
            return;
        }
        // In the older formats even a sample's answer may be only for the validator.
        if (own_checker && tools.problem.is_legacy()) {
            return;
        }
        const fs::path stand_in = fs::path(test.answer).replace_extension(".out");
        const grading::Check result =
            check(test, whole_text(test.is_sample() && fs::exists(stand_in) ? stand_in : test.answer));
        if (!result.accepted() && !has_byte_order_mark(read_file(test.answer, Bytes{4}))) {
            findings.fail(
                {.code = "answer-rejected",
                 .message =
                     fmt::format("the checker refuses the answer of {}: {}", test.name, result.message),
                 .hint = own_checker ? "Mend the answer or the checker, or give the sample a valid .out file."
                                     : "Mend the answer, or choose another checker in judge.yaml.",
                 .file = place_of(tools.problem, test, ".ans")});
        }
    }

    void feed_written_output(const TestCase& test, bool valid) const {
        const fs::path& output = test.stand_ins.shown_answer;
        const fs::path place = place_of(tools.problem, test, ".out");
        if (test.answer.empty() || output.empty()) {
            findings.fail({.code = "incomplete-case",
                           .message = "this case lacks its .ans or its .out file",
                           .hint = "Give it all three: the input, the answer and the output to check.",
                           .file = place_of(tools.problem, test)});
            return;
        }
        const grading::Check result = check(test, read_file(output));
        if (result.outcome == checkers::Outcome::judge_error) {
            report_failure(place, "this output", test, result);
        } else if (result.accepted() != valid) {
            findings.fail(
                {.code = valid ? "valid-output-rejected" : "invalid-output-accepted",
                 .message = valid ? fmt::format("the checker refuses {}: {}", test.name, result.message)
                                  : "the checker accepts " + test.name,
                 .hint = "Mend the checker, or move the case to the other folder.",
                 .file = place});
        }
    }
};

}  // namespace

void check_checker(const ProblemContext& tools, RunCache& run_cache, const std::vector<TestCase>& tests,
                   Findings& findings) {
    const CheckerTester tester{.tools = tools, .run_cache = run_cache, .findings = findings};
    // Without a solution to talk to, or a pass before, such a validator has nothing to go on.
    if (tools.problem.interactive || tools.problem.most_passes > 1) {
        return;
    }
    tools.context.progress.show("Trying the checker", 0, 0);
    for (const TestCase& test : tests) {
        tester.feed_answer(test);
    }
    if (!tools.problem.output_validators.empty() && !tests.empty()) {
        tester.feed_junk(tests);
    }
    for (const bool valid : {true, false}) {
        const grading::TestSet set =
            validation_tests(tools, valid ? "valid_output" : "invalid_output", findings);
        for (const TestCase& test : set.tests) {
            tester.feed_written_output(test, valid);
        }
    }
}

}  // namespace judge::authoring
