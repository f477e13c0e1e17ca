#include "judge/authoring/verify/checks/subtask_checks.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace judge::authoring {
namespace {

struct SubtaskOutcome {
    std::set<Verdict> failures{};
    bool is_partial = false;
    std::string first_loss{};  // "WA on secret/3"

    bool meets(const SubtaskLabel& label) const {
        if (failures.empty()) {
            return is_partial ? label.partial_score : label.full_score;
        }
        return std::ranges::find_first_of(failures, label.failures) != failures.end();
    }
};

SubtaskOutcome outcome_in_subtask(const Problem& problem, const TestGroup& subtask,
                                  const std::vector<Cell>& cells) {
    SubtaskOutcome outcome;
    for (const std::size_t test : subtask.tests) {
        const Cell& cell = cells[test];
        const std::string& name = problem.tests[test].name;
        if (cell.skipped) {
            continue;
        }
        if (cell.verdict != Verdict::accepted) {
            if (outcome.failures.empty()) {
                outcome.first_loss = fmt::format("{} on {}: {}", code_of(cell.verdict), name, cell.message);
            }
            outcome.failures.insert(cell.verdict);
        } else if (cell.reported.multiplier && *cell.reported.multiplier < 1 && outcome.first_loss.empty()) {
            outcome.is_partial = true;
            outcome.first_loss = fmt::format("{:.4g} of the points on {}", *cell.reported.multiplier, name);
        }
    }
    return outcome;
}

}  // namespace

std::vector<Diagnostic> unmet_subtask_labels(const Problem& problem, const Solution& solution,
                                             const std::vector<Cell>& cells) {
    std::vector<Diagnostic> unmet;
    if (!solution.subtask_labels || !problem.scoring || cells.size() != problem.tests.size()) {
        return unmet;
    }
    for (const SubtaskLabel& label : *solution.subtask_labels) {
        bool is_met = false;
        std::string loss;
        for (const TestGroup& subtask : problem.scoring->groups) {
            if (std::ranges::count(label.subtasks, subtask.name) > 0) {
                const SubtaskOutcome outcome = outcome_in_subtask(problem, subtask, cells);
                is_met = is_met || outcome.meets(label);
                loss = loss.empty() ? outcome.first_loss : loss;
            }
        }
        if (!is_met) {
            unmet.push_back(
                {.code = "unexpected-verdict",
                 .message =
                     fmt::format("{} is labelled {} in {}, but gets {}", solution.name, label.word,
                                 fmt::join(label.subtasks, " or "), loss.empty() ? "the full score" : loss),
                 .hint = "Mend the solution or the tests, or give the solution the label that fits it.",
                 .file = solution.path});
        }
    }
    return unmet;
}

}  // namespace judge::authoring
