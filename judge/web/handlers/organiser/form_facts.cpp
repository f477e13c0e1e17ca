#include "judge/web/handlers/organiser/form_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/base/text/text.hpp"
#include "judge/contest/state/differences.hpp"

namespace judge::web {
namespace {

// Empty if the audit trail has none.
std::string latest_entry(const contest::View& view,
                         const std::function<bool(const contest::AuditEntry&)>& is_meant) {
    const auto& entries = view.state.audit.all();
    const auto found = std::find_if(entries.rbegin(), entries.rend(), is_meant);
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

FormFacts schedule_facts(const contest::View& view) {
    const contest::Schedule& schedule = view.state.settings.schedule;
    return {
        {.label = "the contest", .value = phase_name(view.phases)},
        {.label = "the start",
         .value = schedule.start ? time_text(*schedule.start) : "",
         .field = "start_time"},
        {.label = "the duration", .value = span_text(schedule.duration), .field = "duration"},
        {.label = "the freeze", .value = span_text(schedule.freeze), .field = "scoreboard_freeze_duration"}};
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
    return {{.label = "the name", .value = team.name, .field = "name"},
            {.label = "the organization", .value = names.organization_of(team), .field = "organization"},
            {.label = "the groups", .value = names.groups_of(team), .field = "groups"},
            {.label = "the label", .value = team.label, .field = "label"},
            {.label = "the seat", .value = team.location, .field = "location"},
            {.label = "being hidden", .value = team.hidden ? "true" : "false", .field = "hidden"}};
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

const char* name_of(contest::BalloonState state) {
    return std::array{"waiting", "taken", "delivered"}.at(static_cast<std::size_t>(state));
}

const char* name_of(contest::PrintoutState state) {
    return std::array{"waiting", "printed", "cancelled"}.at(static_cast<std::size_t>(state));
}

}  // namespace judge::web
