#include "judge/authoring/verify/checks/rule_checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/regex.hpp>

#include "judge/authoring/wording.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/grading/testdata/rule_comparison.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/cache/file_facts.hpp"

namespace judge::authoring {
namespace {

void check_match(const ExpectedMatch& match, const TestCase& test, const fs::path& rules,
                 Findings& findings) {
    const std::string file = test.name + (match.in_answer ? ".ans" : ".in");
    const std::string text = read_text_file(match.in_answer ? test.answer : test.input, mebibytes(1024));
    Diagnostic diagnostic{.code = "no-match",
                          .message = fmt::format("{} has nothing that matches {}", file, match.pattern),
                          .hint = "Mend the rule's command, or its pattern.",
                          .file = rules,
                          .line = match.line};
    try {
        // Perl's syntax, in which as in BAPCtools a dot takes a newline, and ^ and $ go by lines.
        if (boost::regex_search(text, boost::regex(match.pattern))) {
            return;
        }
    } catch (const std::runtime_error& error) {
        diagnostic.message = fmt::format("the pattern cannot be tried on {}: {}", file, error.what());
        diagnostic.hint = "Write a valid, simpler regular expression.";
    }
    findings.warn(std::move(diagnostic));
}

std::vector<std::string> files_that_differ(const ProblemContext& tools, RunCache& run_cache,
                                           const std::vector<TestCase>& tests) {
    const std::string key =
        Digest()
            .add("rules")
            .add(package::digest_of(tools.problem, toolchain::RememberingHasher{tools.context.cache}))
            .hex();
    if (std::optional<RunCache::Record> known = run_cache.find(key)) {
        return std::move(*known);
    }
    wait_for_next_second();
    std::vector<std::string> files =
        grading::compare_with_rules(tools.context, tools.problem, tests).differing;
    run_cache.keep(key, files);
    return files;
}

void report_differences(const Problem& problem, const std::vector<std::string>& files, Findings& findings) {
    std::vector<std::string> committed;
    std::vector<std::string> generated;
    for (const std::string& file : files) {
        (fs::exists(problem.directory / "data" / file) ? committed : generated).push_back(file);
    }
    if (!committed.empty()) {
        findings.warn({.code = "data-differs-from-rules",
                       .message = "data/ holds something else than the rules give for " + listed(committed),
                       .hint = "What lies in data/ is judged. Remove it to have the rules followed.",
                       .file = plan_file(problem)});
    }
    if (!generated.empty()) {
        findings.fail({.code = "nondeterministic-generator",
                       .message = fmt::format("two runs of the rules made {} differently", listed(generated)),
                       .hint = "Give the generator {seed}, and draw every random value from that.",
                       .file = plan_file(problem)});
    }
}

}  // namespace

void check_rules(const ProblemContext& tools, RunCache& run_cache, const std::vector<TestCase>& tests,
                 Findings& findings) {
    const Problem& problem = tools.problem;
    if (!problem.generation || problem.generation->rules_file.empty() ||
        tests.size() < problem.tests.size()) {
        return;
    }
    for (const ExpectedMatch& match : problem.generation->matches) {
        if (const auto test = std::ranges::find(tests, match.test, &TestCase::name); test != tests.end()) {
            check_match(match, *test, problem.generation->rules_file, findings);
        }
    }
    // The tests are there, so a program that cannot make them again changes no verdict.
    try {
        report_differences(problem, files_that_differ(tools, run_cache, tests), findings);
    } catch (const InputError& error) {
        findings.warn(error.diagnostic());
    } catch (const JudgeError& error) {
        if (error.diagnostic().code != "package-program-failed") {
            throw;
        }
        findings.warn(error.diagnostic());
    }
}

}  // namespace judge::authoring
