#include "judge/authoring/verify/verify.hpp"

#include <algorithm>
#include <future>

#include "judge/authoring/matrix/time_limit.hpp"
#include "judge/authoring/stress/disagreement.hpp"
#include "judge/authoring/verify/checks/audit_checks.hpp"
#include "judge/authoring/verify/checks/package_checks.hpp"
#include "judge/authoring/verify/checks/rule_checks.hpp"
#include "judge/authoring/verify/checks/statement_checks.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/cache/file_facts.hpp"

namespace judge::authoring {
namespace {

std::string usual_statement_file(const Problem& problem) {
    switch (problem.format) {
        case PackageFormat::cms:
            return "statement/statement.md";
        case PackageFormat::tps:
            return "statement/index.md";
        default:
            return problem.is_olympiad_task() ? "problem.md" : "statement/problem.en.md";
    }
}

package::ExampleSubmissions checked_layout(const Problem& problem, Findings& findings) {
    package::ExampleSubmissions submissions = package::read_submissions(problem);
    for (const Diagnostic& remark : problem.remarks) {
        findings.warn(remark);
    }
    for (const Diagnostic& error : submissions.errors) {
        findings.fail(error);
    }
    for (const Diagnostic& warning : submissions.warnings) {
        findings.warn(warning);
    }
    if (std::ranges::none_of(submissions.all, &package::ExampleSubmission::is_accepted)) {
        const bool is_listed = problem.format == PackageFormat::cms || problem.format == PackageFormat::tps;
        findings.fail({.code = "no-accepted-solution",
                       .message = "the package has no accepted solution",
                       .hint = is_listed ? "Add the official one: as solution.cpp or the like for CMS, or as "
                                           "the model_solution for TPS."
                                         : "Put one in this folder.",
                       .file = is_listed ? problem.submissions : problem.submissions / "accepted"});
    }
    if (problem.statement.empty()) {
        findings.warn({.code = "no-statement",
                       .message = "the package has no statement",
                       .hint = "Write " + usual_statement_file(problem) + ".",
                       .file = problem.directory / "statement"});
    }
    return submissions;
}

Problem without_input_validators(Problem problem) {
    problem.input_validators.clear();
    return problem;
}

bool build_checker(ProblemContext& tools, Findings& findings) {
    try {
        tools.build_judges();
        return true;
    } catch (const DiagnosedError& error) {
        Diagnostic diagnostic = error.diagnostic();
        if (diagnostic.code != "package-program-failed" && diagnostic.code != "missing-compiler" &&
            dynamic_cast<const InputError*>(&error) == nullptr) {
            throw;
        }
        if (diagnostic.code != "missing-compiler") {
            diagnostic.code = "compile-error";
            diagnostic.hint = "Mend it; no solution can be judged until then.";
        }
        diagnostic.file = diagnostic.file.empty() ? tools.problem.checker_place().native() : diagnostic.file;
        findings.fail(std::move(diagnostic));
        return false;
    }
}

}  // namespace

std::size_t Verification::count_runs(bool reused) const {
    std::size_t count = 0;
    for (const SolutionReport& solution : solutions) {
        count += static_cast<std::size_t>(std::ranges::count_if(solution.cells, [&](const Cell& cell) {
            return !cell.skipped && !cell.copied && cell.reused == reused;
        }));
    }
    return count;
}

Verification verify(grading::JudgeContext& context, const Problem& problem, const VerifyOptions& options) {
    Verification report;
    Findings& findings = report.findings;
    report.problem_id = problem.id;
    report.problem_name = problem.name;
    report.problem_digest = package::digest_of(problem, toolchain::RememberingHasher{context.cache});
    report.quick = options.quick;
    const package::ExampleSubmissions submissions = checked_layout(problem, findings);
    // A request that cannot be served should not wait for all the rest.
    if (options.exhaustive) {
        require_domain(problem, *options.exhaustive);
    }
    if (options.mutants) {
        require_mutable_solutions(submissions.all, *options.mutants);
    }

    RunCache run_cache(context, problem, options.reuse);
    // All at once, so that no core is idle while one program compiles. The checker is only put into the cache
    // here; `build_checker` takes it from there, and reports any fault.
    [[maybe_unused]] const std::future<void> caching_checker =
        std::async(std::launch::async, [&] { grading::Checker(context, problem).build(); });
    std::future<std::vector<Solution>> building =
        std::async(std::launch::async, [&] { return build_solutions(context, problem, submissions.all); });
    ProblemContext tools(context, options.quick ? without_input_validators(problem) : problem);
    if (options.exhaustive || options.mutants) {
        require_plain_runs(tools, options.exhaustive ? "--exhaustive" : "--mutants");
    }
    const CheckedTests checked = check_generation(tools, run_cache, findings, options.quick);
    const std::vector<TestCase>& tests = checked.set.tests;
    std::ranges::transform(tests, std::back_inserter(report.tests), &TestCase::name);
    if (!options.quick) {
        check_inputs(tools, run_cache, tests, findings);
        report.bounds = cover_bounds(tools, run_cache, tests);
        check_data(tools, tests, findings);
        check_tolerances(problem, tests, findings);
        check_statement(context, problem, findings);
        check_audit(problem, tests, findings);
    }

    const bool can_judge = build_checker(tools, findings);
    const std::vector<Solution> solutions = building.get();
    Matrix matrix(tools, run_cache, solutions, tests,
                  options.quick ? Matrix::Depth::quick : Matrix::Depth::full);
    if (can_judge && !options.quick) {
        check_checker(tools, run_cache, tests, findings);
        check_interactions(tools, tests, findings);
    }
    if (can_judge) {
        report.timing = run_and_time(tools, matrix, findings);
        // A quick check may miss a slow run of a wrong solution, so `grade` must not go by its limit.
        if (report.timing.inferred && report.timing.limit && !options.quick) {
            remember_time_limit(context.cache, run_cache, problem, *report.timing.limit);
        }
        check_agreement(tools, matrix, findings);
    } else if (problem.timing.limit_is_stated) {
        report.timing = {.limit = problem.limits.time, .rules = problem.timing};
    }
    check_rules(tools, run_cache, tests, findings);
    for (std::size_t row = 0; row < solutions.size(); ++row) {
        report.solutions.push_back(check_row(tools, matrix, row, findings));
    }
    if (can_judge && options.exhaustive) {
        report.exhaustive = check_domain(tools, run_cache, solutions, *options.exhaustive, findings);
    }
    if (can_judge && options.mutants && report.timing.limit) {
        report.mutation = run_mutants(tools, matrix, *options.mutants, findings);
    }
    std::ranges::stable_sort(findings.all, {}, &Finding::severity);
    report.ok = options.strict ? findings.all.empty() : findings.count(Severity::error) == 0;
    return report;
}

}  // namespace judge::authoring
