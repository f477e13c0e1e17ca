#include "judge/contest/state/differences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include "judge/contest/rules/settings.hpp"

namespace judge::contest {
namespace {

template <typename Row>
std::string name_with_id(const std::string& id, const NamedTable<Row>& known, std::span<const Row> coming) {
    if (const Row* row = known.find(id)) {
        return row->name;
    }
    const auto found = std::ranges::find(coming, id, &Row::id);
    return found == coming.end() ? id : found->name;
}

}  // namespace

void add_difference(Differences& differences, std::string_view what, const std::string& before,
                    const std::string& after) {
    const auto shown = [](const std::string& value) { return value.empty() ? "none" : "“" + value + "”"; };
    if (before != after) {
        differences.push_back(fmt::format("{} from {} to {}", what, shown(before), shown(after)));
    }
}

std::string joined(const Differences& differences) {
    return fmt::to_string(fmt::join(differences, "; "));
}

Differences differences_between(const Schedule& before, const Schedule& after) {
    const auto start = [](const Schedule& it) { return it.start ? time_text(*it.start) : ""; };
    const auto pause = [](const Schedule& it) {
        return it.countdown_pause ? span_text(*it.countdown_pause) : "";
    };
    Differences differences;
    add_difference(differences, "start", start(before), start(after));
    add_difference(differences, "paused countdown", pause(before), pause(after));
    add_difference(differences, "duration", span_text(before.duration), span_text(after.duration));
    add_difference(differences, "freeze", span_text(before.freeze), span_text(after.freeze));
    return differences;
}

Differences differences_between(const Settings& before, const Settings& after) {
    Differences differences;
    const auto compare = [&](const char* key, const auto& value_in) {
        add_difference(differences, key, fmt::to_string(std::invoke(value_in, before)),
                       fmt::to_string(std::invoke(value_in, after)));
    };
    compare("name", &Settings::name);
    compare("formal_name", &Settings::formal_name);
    compare("penalty_time", [](const Settings& it) { return span_text(it.penalty); });
    compare("scoreboard_type", [](const Settings& it) { return it.scored ? "score" : "pass-fail"; });
    compare("best_score_per", [](const Settings& it) { return it.best_per_group ? "group" : "problem"; });
    compare("practice", &Settings::practice);
    compare("visibility", [](const Settings& it) { return name_of(it.visibility); });
    compare("results", [](const Settings& it) { return it.private_results ? "private" : "public"; });
    compare("upsolving", &Settings::upsolving);
    compare("personal_duration",
            [](const Settings& it) { return it.personal_duration ? span_text(*it.personal_duration) : ""; });
    compare("languages", [](const Settings& it) { return fmt::to_string(fmt::join(it.languages, ", ")); });
    compare("main_scoreboard_group_id", &Settings::main_group_id);
    compare("gold medals", [](const Settings& it) { return it.awards.gold; });
    compare("silver medals", [](const Settings& it) { return it.awards.silver; });
    compare("bronze medals", [](const Settings& it) { return it.awards.bronze; });
    compare("ranks", [](const Settings& it) { return it.awards.ranks; });
    compare("group_winners", [](const Settings& it) { return it.awards.group_winners; });
    compare("honorable_mention", [](const Settings& it) { return it.awards.honorable_mention; });
    compare("submissions_per_minute", &Settings::submissions_per_minute);
    compare("printed_pages", &Settings::printed_pages);
    compare("connections", &Settings::connections);
    compare("idle time", [](const Settings& it) { return span_text(it.idle_limit); });
    compare("workers' silence", [](const Settings& it) { return span_text(it.worker_silence); });
    return differences;
}

Differences differences_between(const Terms& before, const Terms& after) {
    const auto time = [](std::optional<Time> it) { return it ? time_text(*it) : ""; };
    const auto factor = [](const Terms& it) { return it.late_factor ? fmt::to_string(*it.late_factor) : ""; };
    const auto attempts = [](const Terms& it) { return it.attempts > 0 ? std::to_string(it.attempts) : ""; };
    Differences differences;
    add_difference(differences, "opens", time(before.opens), time(after.opens));
    add_difference(differences, "deadline", time(before.deadline), time(after.deadline));
    add_difference(differences, "late_until", time(before.late_until), time(after.late_until));
    add_difference(differences, "late_factor", factor(before), factor(after));
    add_difference(differences, "attempts", attempts(before), attempts(after));
    return differences;
}

std::string Affiliations::organization_of(const Team& team) const {
    return name_with_id(team.organization_id, state.organizations, new_organizations);
}

std::string Affiliations::groups_of(const Team& team) const {
    std::string names;
    for (const std::string& id : team.group_ids) {
        names += (names.empty() ? "" : ", ") + name_with_id(id, state.groups, new_groups);
    }
    return names;
}

Differences differences_between(const Team& before, const Team& after, const Affiliations& names) {
    Differences differences;
    add_difference(differences, "name", before.name, after.name);
    add_difference(differences, "registered name", before.registered_name, after.registered_name);
    add_difference(differences, "organization", names.organization_of(before), names.organization_of(after));
    add_difference(differences, "groups", names.groups_of(before), names.groups_of(after));
    add_difference(differences, "label", before.label, after.label);
    add_difference(differences, "location", before.location, after.location);
    add_difference(differences, "ICPC id", before.icpc_id, after.icpc_id);
    add_difference(differences, "hidden", before.hidden ? "yes" : "no", after.hidden ? "yes" : "no");
    return differences;
}

}  // namespace judge::contest
