#pragma once

#include "judge/contest/state/contest_state.hpp"
#include "judge/contest/state/phase.hpp"
#include "judge/contest/state/window.hpp"

namespace judge::contest {

// A spectator has an account, and sees what a visitor does. So do a runner and a printer, who also have the
// queue of balloons and that of printouts.
enum class Role { visitor, spectator, runner, printer, team, judge, admin };

struct Viewer {
    Role role = Role::visitor;
    std::string account_id{};
    std::string username{};
    std::string team_id{};
    // Of a site's user. The contest may have neither their account nor their team yet.
    std::string user_id{};
    std::string name{};

    bool is_jury() const { return role == Role::judge || role == Role::admin; }
    bool carries_balloons() const { return role == Role::runner || is_jury(); }
    bool prints() const { return role == Role::printer || is_jury(); }
    bool is_team(const std::string& id) const { return role == Role::team && team_id == id; }
    bool operator==(const Viewer&) const = default;
};

// Nothing for a type of account that we do not have.
std::optional<Role> role_of(std::string_view account_type);
Viewer viewer_of(const Account& account);
// For what the server does by itself.
Viewer the_server();

// Whether anyone but the jury may see it yet.
bool is_open(const Settings& settings, const ContestProblem& problem, Time time);

// The contest at one moment, for one viewer. Every rule on who may see what is here.
struct View {
    View(const ContestState& the_state, Viewer the_viewer, Time the_time);

    // Without this, none of the others is asked.
    bool sees_contest() const {
        return state.settings.visibility == Visibility::everyone || viewer.role != Role::visitor;
    }
    // While teams may still start their own clocks, the contest has begun only for those that have.
    bool awaits_own_start() const;
    // Those that are open.
    bool sees_problems() const { return viewer.is_jury() || (phases.started && !awaits_own_start()); }
    bool sees_others() const { return viewer.is_jury() || !state.settings.private_results; }
    bool is_frozen(const Submission& submission) const {
        return is_behind_freeze(state.settings, phases, submission);
    }
    // Of its source and its verdict, whatever the freeze.
    bool is_insider(const Submission& submission) const;
    bool sees(const ContestProblem& problem) const;
    bool sees(const Team& team) const { return sees_others() || viewer.is_team(team.id); }
    bool sees(const Submission& submission) const;
    bool sees(const Judgement& judgement) const;
    bool sees(const Clarification& clarification) const;
    bool sees(const Account& account) const;
    bool sees(const Printout& printout) const { return viewer.prints() || viewer.is_team(printout.team_id); }
    bool sees_hint(const std::string& problem_id, bool needs_attempt) const;
    bool sees_editorial(const std::string& problem_id) const;

    // In order; none while they are hidden.
    std::vector<ContestProblem> problems() const;
    // These refuse what is hidden as they do what is missing.
    const ContestProblem& problem(const std::string& id) const;
    const Submission& own_submission(std::string_view id) const;
    // The team's, oldest first, without those to problems that are hidden again.
    std::vector<Number> own_submissions() const;

    TeamClock own_clock() const { return {state, viewer.team_id}; }
    // For the viewer's team, or else for the contest.
    bool is_time_up() const;

    const ContestState& state;
    Viewer viewer;
    Time now;
    Phases phases;
};

}  // namespace judge::contest
