#include "judge/authoring/verify.hpp"

#include "judge/authoring/disagreement.hpp"
#include "judge/authoring/package_checks.hpp"
#include "judge/package/digest.hpp"

namespace judge::authoring {
namespace {

package::ExampleSubmissions checked_layout(const Problem& problem, Findings& findings) {
    package::ExampleSubmissions submissions = package::read_submissions(problem);
    for (const Diagnostic& error : submissions.errors) {
        findings.fail(error);
    }
    for (const Diagnostic& warning : submissions.warnings) {
        findings.warn(warning);
    }
    if (std::ranges::none_of(submissions.all, &package::ExampleSubmission::is_accepted)) {
        findings.fail({.code = "no-accepted-solution",
                       .message = "the package has no accepted solution",
                       .hint = "Put one in this folder.",
                       .file = problem.submissions / "accepted"});
    }
    if (problem.statement.empty()) {
        findings.warn({.code = "no-statement",
                       .message = "the package has no statement",
                       .hint = "Write statement/problem.en.md.",
                       .file = problem.directory / "statement"});
    }
    return submissions;
}

bool build_checker(Bench& bench, Findings& findings) {
    try {
        bench.checker.build();
        return true;
    } catch (const DiagnosedError& error) {
        Diagnostic diagnostic = error.diagnostic();
        if (diagnostic.code != "package-program-failed" &&
            dynamic_cast<const InputError*>(&error) == nullptr) {
            throw;
        }
        diagnostic.code = "compile-error";
        diagnostic.hint = "Mend it; no solution can be judged until then.";
        findings.fail(std::move(diagnostic));
        return false;
    }
}

}  // namespace

std::size_t Verification::count_runs(bool reused) const {
    std::size_t count = 0;
    for (const SolutionReport& solution : solutions) {
        count += static_cast<std::size_t>(std::ranges::count(solution.cells, reused, &Cell::reused));
    }
    return count;
}

Verification verify(grading::Workshop& workshop, const Problem& problem, const VerifyOptions& options) {
    Verification report;
    Findings& findings = report.findings;
    report.problem_id = problem.id;
    report.problem_name = problem.name;
    report.problem_digest = package::digest_of(problem);
    const package::ExampleSubmissions submissions = checked_layout(problem, findings);
    // A request that cannot be served should not wait for all the rest.
    if (options.exhaustive) {
        require_domain(problem, *options.exhaustive);
    }
    if (options.mutants) {
        require_mutable_solutions(submissions.all, *options.mutants);
    }

    RunMemory memory(workshop, problem, options.reuse);
    const std::vector<Solution> solutions = build_solutions(workshop, problem, submissions.all);
    Bench bench(workshop, problem);
    const CheckedTests checked = check_generation(bench, memory, findings);
    const std::vector<TestCase>& tests = checked.set.tests;
    std::ranges::transform(tests, std::back_inserter(report.tests), &TestCase::name);
    check_inputs(bench, memory, tests, findings);
    check_data(problem, tests, findings);
    check_tolerances(problem, tests, findings);

    const bool can_judge = build_checker(bench, findings);
    Matrix matrix(bench, memory, solutions, tests);
    if (can_judge) {
        check_checker(bench, memory, tests, findings);
        report.timing = run_and_time(bench, matrix, findings);
        check_agreement(bench, matrix, findings);
    } else if (problem.timing.limit_is_stated) {
        report.timing = {.limit = problem.limits.time, .rules = problem.timing};
    }
    for (std::size_t row = 0; row < solutions.size(); ++row) {
        report.solutions.push_back(check_row(problem, matrix, row, findings));
    }
    if (can_judge && options.exhaustive) {
        report.exhaustive = check_domain(bench, memory, solutions, *options.exhaustive, findings);
    }
    if (can_judge && options.mutants && report.timing.limit) {
        report.mutation = run_mutants(bench, matrix, *options.mutants, findings);
    }
    std::ranges::stable_sort(findings.all, {}, &Finding::severity);
    report.ok = options.strict ? findings.all.empty() : findings.count(Severity::error) == 0;
    return report;
}

}  // namespace judge::authoring
