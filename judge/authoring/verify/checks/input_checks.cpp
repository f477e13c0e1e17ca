#include <fmt/format.h>

#include <atomic>

#include "judge/authoring/verify/checks/package_checks.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/parallel.hpp"
#include "judge/package/icpc/data/test_data.hpp"

namespace judge::authoring {
namespace {

std::vector<std::optional<Rejection>> validate_all(const ProblemContext& tools, RunCache& run_cache,
                                                   const std::vector<TestCase>& tests) {
    std::vector<std::optional<Rejection>> rejections(tests.size());
    std::atomic<std::size_t> done = 0;
    parallel_for(tests.size(), tools.jobs(), [&](std::size_t index) {
        const std::string key = tools.validators.digest(tests[index]);
        std::optional<Rejection>& rejection = rejections[index];
        if (const std::optional<RunCache::Record> known = run_cache.find(key)) {
            rejection = known->empty() ? std::nullopt : std::optional(Rejection{.reason = known->front()});
            return;
        }
        rejection = tools.validators.check(tests[index]);
        if (!rejection || !rejection->hit_limit) {
            run_cache.keep(key, rejection ? RunCache::Record{rejection->reason} : RunCache::Record{});
        }
        tools.context.progress.show("Validating the inputs", ++done, tests.size());
    });
    return rejections;
}

void require_valid(const ProblemContext& tools, RunCache& run_cache, const std::vector<TestCase>& tests,
                   Findings& findings) {
    const std::vector<std::optional<Rejection>> rejections = validate_all(tools, run_cache, tests);
    for (std::size_t index = 0; index < tests.size(); ++index) {
        if (const std::optional<Rejection>& rejection = rejections[index]) {
            findings.fail(
                {.code = rejection->hit_limit ? "validator-failed" : "invalid-test-input",
                 .message = fmt::format("{} is refused by {}", tests[index].name, rejection->reason),
                 .hint = "Mend the input or its generator, or the validator if the statement allows this.",
                 .file = place_of(tools.problem, tests[index])},
                shown_start(tests[index].input));
        }
    }
}

void require_invalid(const ProblemContext& tools, RunCache& run_cache, Findings& findings) {
    grading::TestSet set = validation_tests(tools, "invalid_input", findings);
    std::vector<TestCase>& tests = set.tests;
    for (TestCase& test : tests) {
        test.verbatim_input = true;
    }
    const std::vector<std::optional<Rejection>> rejections = validate_all(tools, run_cache, tests);
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const std::optional<Rejection>& rejection = rejections[index];
        if (rejection && rejection->hit_limit) {
            findings.fail({.code = "validator-failed",
                           .message = "no verdict came from " + rejection->reason,
                           .hint = "Have the validator stop at the first fault, and at the end of the input.",
                           .file = place_of(tools.problem, tests[index])});
        } else if (!rejection && tools.validators.can_vouch()) {
            findings.fail({.code = "invalid-input-accepted",
                           .message = "every input validator accepts " + tests[index].name,
                           .hint = "Have a validator check the rule that it breaks.",
                           .file = place_of(tools.problem, tests[index])},
                          shown_start(tests[index].input));
        }
    }
}

void warn_of_lax_validators(const ProblemContext& tools, RunCache& run_cache, Findings& findings) {
    const MemoryFile junk(binary_junk());
    TestCase test = tools.new_test();
    test.input = junk.path();
    if (tools.validators.can_vouch() && !validate_all(tools, run_cache, {test}).front()) {
        findings.warn({.code = "validator-accepts-junk",
                       .message = "the input validators accept random bytes",
                       .hint = "Check every token and the end of the input, as judge_validator.hpp does.",
                       .file = tools.validators.folder()});
    }
}

void require_known_names(const ProblemContext& tools, const std::vector<TestCase>& tests,
                         Findings& findings) {
    std::set<std::string> seen{""};
    for (const TestCase& test : tests) {
        for (const auto& [name, arguments] : test.validator_arguments) {
            if (seen.insert(name).second && !tools.validators.has_one_named(name)) {
                findings.fail({.code = "unknown-validator",
                               .message = fmt::format(
                                   "the input_validator_args of {} are for \"{}\", which is no validator",
                                   test.name, name),
                               .hint = "Use the name of a program in input_validators/, without its ending.",
                               .file = place_of(tools.problem, test)});
            }
        }
    }
}

}  // namespace

grading::TestSet validation_tests(const ProblemContext& tools, const fs::path& folder, Findings& findings) {
    try {
        std::vector<TestCase> tests = package::read_validation_tests(tools.problem, folder);
        if (std::ranges::none_of(tests, [](const TestCase& test) { return test.input.empty(); })) {
            return {.tests = std::move(tests), .generated = {}};
        }
        Problem of_cases = tools.problem;
        of_cases.tests = std::move(tests);
        return grading::build_tests(tools.context, of_cases, grading::Selection::all);
    } catch (const InputError& error) {
        findings.fail(error.diagnostic());
    } catch (const JudgeError& error) {
        if (error.diagnostic().code != "package-program-failed") {
            throw;
        }
        findings.fail(error.diagnostic());
    }
    return {};
}

std::string binary_junk() {
    std::string junk;
    for (unsigned index = 0; index < 300; ++index) {
        junk += static_cast<char>(index * 167 + 128);
    }
    return junk;
}

void check_inputs(const ProblemContext& tools, RunCache& run_cache, const std::vector<TestCase>& tests,
                  Findings& findings) {
    const std::vector<Finding> build_failures = tools.validators.build_failures();
    findings.all.insert(findings.all.end(), build_failures.begin(), build_failures.end());
    if (!tools.validators.any_runs()) {
        if (build_failures.empty()) {
            findings.warn(
                {.code = "no-input-validator",
                 .message = "nothing checks the inputs",
                 .hint = "Add a program here that exits with 42 for a valid input; `judge new` shows one.",
                 .file = tools.validators.folder()});
        }
        return;
    }
    require_known_names(tools, tests, findings);
    require_valid(tools, run_cache, tests, findings);
    for (const char* folder : {"valid_output", "invalid_output"}) {
        Findings reported_with_the_checker;
        require_valid(tools, run_cache, validation_tests(tools, folder, reported_with_the_checker).tests,
                      findings);
    }
    require_invalid(tools, run_cache, findings);
    warn_of_lax_validators(tools, run_cache, findings);
}

}  // namespace judge::authoring
