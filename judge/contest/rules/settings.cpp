#include "judge/contest/rules/settings.hpp"

#include <array>

#include "judge/contest/accounts/people.hpp"
#include "judge/contest/rules/schedule.hpp"
#include "judge/contest/state/differences.hpp"

namespace judge::contest {
namespace {

constexpr std::array visibility_names{"public", "login", "members"};

void require_standings_kept(const ContestState& state, const Settings& settings) {
    const Settings& old = state.settings;
    if (old.scored != settings.scored && state.submissions.last() > 0) {
        throw RequestError(ErrorKind::conflict, "scoreboard_type cannot change once there are submissions",
                           "Use a new contest, or a new data directory.");
    }
    if (settings.personal_duration && *settings.personal_duration <= Millis(0)) {
        throw RequestError(ErrorKind::invalid, "the personal duration is zero",
                           "Write it like 3:00:00, or leave it out.");
    }
    if (old.personal_duration != settings.personal_duration) {
        require_submissions_inside(state, settings);
    }
}

}  // namespace

const char* name_of(Visibility visibility) {
    return visibility_names.at(static_cast<std::size_t>(visibility));
}

Visibility visibility_named(const std::string& name) {
    return static_cast<Visibility>(place_among(visibility_names, name, "visibility"));
}

void put_settings(Transaction& transaction, Settings settings) {
    const ContestState& state = transaction.state;
    const Settings& old = state.settings;
    settings.schedule = old.schedule;
    settings.thaw = old.thaw;
    settings.finalized = old.finalized;
    settings.paused = old.paused;
    require_standings_kept(state, settings);
    transaction.put(settings);
    if (const Differences differences = differences_between(old, settings);
        !old.id.empty() && !differences.empty()) {
        transaction.log("edit settings", joined(differences));
    }
    for (const Verdict verdict : all_verdicts) {
        transaction.announce(Topic::judgement_types, std::string(code_of(verdict)));
    }
    for (const Language& language : state.languages.all()) {
        transaction.announce(Topic::languages, language.id);
    }
    if (old.private_results != settings.private_results ||
        old.personal_duration != settings.personal_duration) {
        for (const Team& team : state.teams.all()) {
            transaction.announce(Topic::teams, team.id);
        }
        transaction.announce_submissions();
    } else if (old.best_per_group != settings.best_per_group) {
        transaction.announce_judgements();
    }
}

void edit_settings(Transaction& transaction, Settings settings) {
    transaction.require_admin();
    const Settings& old = transaction.settings();
    settings.name = checked_name(settings.name, "the contest's name");
    // Who may look, and whether they may still try, can change for as long as the contest is served.
    if (std::tie(old.scored, old.best_per_group, old.penalty, old.personal_duration) !=
        std::tie(settings.scored, settings.best_per_group, settings.penalty, settings.personal_duration)) {
        transaction.require_unsettled();
    }
    if (!differences_between(old, settings).empty()) {
        put_settings(transaction, std::move(settings));
    }
}

}  // namespace judge::contest
