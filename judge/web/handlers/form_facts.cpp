#include "judge/web/handlers/form_facts.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"

namespace judge::web {

FormFacts verdict_facts(const contest::View& view, const contest::Submission& submission) {
    const contest::Judgement* current = view.state.current_judgement(submission);
    std::string verdict;
    if (current != nullptr) {
        verdict = fmt::format("{} ({}judgement {})", name_of(current->verdict),
                              current->overridden_by.empty() ? "" : "by " + current->overridden_by + ", ",
                              current->id);
    }
    return {{.label = "the verdict", .value = verdict}};
}

FormFacts thread_facts(const contest::View& view, const contest::Clarification& latest) {
    const contest::Team* team = view.state.teams.find(latest.from_team_id);
    const std::string judge = latest.author.empty() ? "the jury" : latest.author;
    return {{.label = "the last message",
             .value = fmt::format("no. {}, from {}: {}", latest.id, team != nullptr ? team->name : judge,
                                  excerpt(latest.text, Bytes{100}))}};
}

FormFacts rejudge_facts(std::size_t changes, std::size_t kept_overrides) {
    return {{.label = "the number of verdicts that differ", .value = std::to_string(changes)},
            {.label = "the number of overrides that stay", .value = std::to_string(kept_overrides)}};
}

FormFacts package_facts(const contest::View& view, const std::string& problem_id) {
    const contest::ContestProblem* problem = view.state.problems.find(problem_id);
    return {{.label = "the package in use",
             .value = problem != nullptr ? problem->package.hash.substr(0, 12) : ""}};
}

FormFacts label_facts(const contest::ContestProblem& problem) {
    return {{.label = "the label", .value = problem.label, .field = "label"}};
}

}  // namespace judge::web
