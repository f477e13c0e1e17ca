#include "judge/web/handlers/form_facts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/package_versions.hpp"
#include "judge/contest/state/differences.hpp"
#include "judge/contest/venue/printing.hpp"

namespace judge::web {
namespace {

// Empty if the audit trail has none.
std::string latest_entry(const contest::View& view,
                         const std::function<bool(const contest::AuditEntry&)>& is_meant) {
    const auto& entries = view.state.audit.all();
    const auto found = std::ranges::find_if(entries.rbegin(), entries.rend(), is_meant);
    return found == entries.rend()
               ? ""
               : fmt::format("{}, by {} at {}", found->action, found->username, time_text(found->time));
}

std::string phase_name(const contest::Phases& phases) {
    std::string latest = "not started";
    for (const auto& [name, time] : phases.named()) {
        latest = time ? replace_all(name, "_", " ") : latest;
    }
    return latest;
}

std::string state_and_person(const char* state, const std::string& username) {
    return username.empty() ? state : fmt::format("{} by {}", state, username);
}

}  // namespace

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
    const std::vector<contest::PackageVersion> versions = contest::versions_of(view.state, problem_id);
    const bool has_candidate = !versions.empty() && versions.front().is_candidate;
    return {{.label = "the package in use",
             .value = problem != nullptr ? problem->package.hash.substr(0, 12) : ""},
            {.label = "the waiting upload",
             .value = has_candidate
                          ? state_and_person(versions.front().problem.package.hash.substr(0, 12).c_str(),
                                             versions.front().username)
                          : ""}};
}

FormFacts label_facts(const contest::ContestProblem& problem) {
    return {{.label = "the label", .value = problem.label}};
}

FormFacts schedule_facts(const contest::View& view) {
    const contest::Schedule& schedule = view.state.settings.schedule;
    return {{.label = "the contest", .value = phase_name(view.phases)},
            {.label = "the start", .value = schedule.start ? time_text(*schedule.start) : ""},
            {.label = "the duration", .value = span_text(schedule.duration)},
            {.label = "the freeze", .value = span_text(schedule.freeze)}};
}

FormFacts roster_facts(const contest::View& view) {
    return {{.label = "the number of teams", .value = std::to_string(view.state.teams.all().size())},
            {.label = "the latest edit of the teams",
             .value = latest_entry(view, [](const contest::AuditEntry& it) {
                 return it.action.ends_with(" team") || it.action == "import roster";
             })}};
}

FormFacts team_facts(const contest::View& view, const contest::Team& team) {
    const contest::Affiliations names{.state = view.state};
    return {{.label = "the name", .value = team.name},
            {.label = "the organization", .value = names.organization_of(team)},
            {.label = "the groups", .value = names.groups_of(team)},
            {.label = "the label", .value = team.label},
            {.label = "the seat", .value = team.location},
            {.label = "being hidden", .value = team.hidden ? "true" : "false"}};
}

FormFacts standing_facts(const contest::Team& team) {
    return {{.label = "the team", .value = team.disqualified ? "disqualified" : "taking part"}};
}

FormFacts password_facts(const contest::View& view, const std::string& username) {
    return {{.label = "the latest new password",
             .value = latest_entry(view, [&](const contest::AuditEntry& it) {
                 return it.action == "reset password" &&
                        (username.empty() || it.detail == username || it.detail.starts_with("of "));
             })}};
}

FormFacts balloon_facts(const contest::Balloon& balloon) {
    return {{.label = "the balloon", .value = state_and_person(name_of(balloon.state), balloon.runner)}};
}

FormFacts printout_facts(const contest::Printout& printout) {
    return {
        {.label = "the printout", .value = state_and_person(name_of(printout.state), printout.handled_by)}};
}

}  // namespace judge::web
