#include "judge/authoring/verify/checks/score_checks.hpp"

#include <fmt/format.h>

#include <cmath>

#include "judge/package/solutions/glob.hpp"

namespace judge::authoring {
namespace {

using grading::score_text;

void check_label(const Problem& problem, const Solution& solution, const grading::Scoresheet& sheet,
                 double score, Findings& findings) {
    const double best =
        problem.lower_score_is_better && problem.scoring ? problem.scoring->min_score : sheet.max_score;
    const bool failed_a_test = !sheet.message.empty();
    std::string fault;
    if (solution.is_partial && score == best) {
        fault = fmt::format("gets the best score, {}, though it is labelled as partial", score_text(best));
    } else if (solution.is_accepted() && failed_a_test && std::isfinite(best) && score != best) {
        fault = fmt::format("scores {} of {}: {}", score_text(score), score_text(best), sheet.message);
    }
    if (!fault.empty()) {
        findings.fail(
            {.code = "unexpected-score",
             .message = solution.name + " " + fault,
             .hint = "Mend the solution or the tests, or move the solution to the folder that fits it.",
             .file = solution.path});
    }
}

}  // namespace

void check_scores(const Problem& problem, const Solution& solution, const grading::Scoresheet& sheet,
                  Findings& findings) {
    if (!sheet.score) {
        return;
    }
    check_label(problem, solution, sheet, *sheet.score, findings);
    for (const package::Expectation& rule : solution.expectations) {
        const auto check = [&](const std::string& scope, double score) {
            if (rule.score && (score < rule.score->first - 1e-6 || score > rule.score->second + 1e-6)) {
                findings.fail(
                    {.code = "unexpected-score",
                     .message = fmt::format("{} scores {}{}, where it must score from {} to {}",
                                            solution.name, score_text(score), scope,
                                            score_text(rule.score->first), score_text(rule.score->second)),
                     .hint = "Mend the solution or the tests, or the score that is expected.",
                     .file = package::expectations_file(problem),
                     .line = rule.line});
            }
        };
        if (rule.tests == "*") {
            check("", *sheet.score);
            continue;
        }
        for (const GroupResult& group : sheet.groups) {
            // A pattern also matches all that is beneath what it names.
            if (package::glob_matches(rule.tests, group.name) &&
                !package::glob_matches(rule.tests, fs::path(group.name).parent_path().native())) {
                check(" in " + group.name, group.score);
            }
        }
    }
}

}  // namespace judge::authoring
