#pragma once

#include "judge/contest/venue/balloons.hpp"
#include "judge/web/stale_form.hpp"

// What each of the organiser's forms relies on. Its page shows these, and its handler checks them.
namespace judge::web {

FormFacts schedule_facts(const contest::View& view);
FormFacts roster_facts(const contest::View& view);
FormFacts team_facts(const contest::View& view, const contest::Team& team);
FormFacts standing_facts(const contest::Team& team);
// An empty username stands for all teams.
FormFacts password_facts(const contest::View& view, const std::string& username);
FormFacts balloon_facts(const contest::Balloon& balloon);
FormFacts printout_facts(const contest::Printout& printout);

const char* name_of(contest::BalloonState state);
const char* name_of(contest::PrintoutState state);

}  // namespace judge::web
