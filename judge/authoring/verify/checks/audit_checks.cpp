#include "judge/authoring/verify/checks/audit_checks.hpp"

#include <fmt/format.h>

#include "judge/audit/audit.hpp"
#include "judge/audit/telling_answers.hpp"

namespace judge::authoring {

void check_audit(const Problem& problem, const std::vector<TestCase>& tests, Findings& findings) {
    if (problem.lookup_table_rule && !problem.lookup_table_rule->floor && !tests.empty() &&
        audit::telling_answers(tests).values.size() < 2) {
        findings.warn({.code = "idle-audit",
                       .message =
                           "the lookup-table audit can reject nothing, as the answers hold fewer than two "
                           "distinctive whole numbers",
                       .hint = "Add tests with larger answers, or give the audit a floor and a test.",
                       .file = problem.directory / "judge.yaml"});
    }
}

std::optional<TestResult> audit_solution(const ProblemContext& tools, const Matrix& matrix, std::size_t row,
                                         Findings& findings) {
    const Solution& solution = matrix.solutions()[row];
    const auto passed = [](const std::optional<Cell>& cell) {
        return cell && cell->verdict == Verdict::accepted;
    };
    if (!solution.executable || !std::ranges::all_of(matrix.row(row), passed)) {
        return std::nullopt;
    }
    const std::optional<grading::AuditResult> evidence =
        audit::lookup_tables.audit({.context = tools.context,
                                    .problem = tools.problem,
                                    .checker = tools.checker,
                                    .tests = matrix.tests(),
                                    .program = solution.source});
    if (evidence && !evidence->rejection.empty()) {
        return TestResult{
            .name = evidence->test, .verdict = Verdict::wrong_answer, .message = evidence->rejection};
    }
    if (evidence) {
        findings.warn({.code = evidence->flag.code,
                       .message = fmt::format("{} would be flagged for the jury: {}", solution.name,
                                              evidence->flag.message),
                       .hint = "If it is honest, see whether the audit's floor is too high.",
                       .file = solution.path});
    }
    return std::nullopt;
}

}  // namespace judge::authoring
