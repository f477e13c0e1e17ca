#include "judge/contest/state/view.hpp"

#include <algorithm>

#include "judge/contest/rules/scoring.hpp"

namespace judge::contest {
namespace {

bool has_tried(const View& view, const std::string& problem_id) {
    return std::ranges::any_of(view.state.submissions_of(view.viewer.team_id), [&](Number id) {
        return view.state.submissions.at(id).problem_id == problem_id;
    });
}

// A problem without a full score is never solved in a scored contest, so there an AC will do.
bool has_earned_editorial(const View& view, const ContestProblem& problem) {
    ProblemResult result(view.state.settings, problem);
    bool is_accepted = false;
    for (const Number id : view.state.submissions_of(view.viewer.team_id)) {
        const Submission& submission = view.state.submissions.at(id);
        if (const Judgement* judgement = view.state.current_judgement(submission);
            judgement != nullptr && submission.problem_id == problem.id) {
            result.add(*judgement);
            is_accepted = is_accepted || judgement->verdict == Verdict::accepted;
        }
    }
    return full_score_of(problem) ? result.is_solved() : is_accepted;
}

}  // namespace

std::optional<Role> role_of(std::string_view account_type) {
    static const std::map<std::string_view, Role> roles{
        {"team", Role::team},      {"judge", Role::judge},     {"admin", Role::admin},
        {"balloon", Role::runner}, {"printer", Role::printer}, {"analyst", Role::spectator},
        {"staff", Role::spectator}};
    const auto found = roles.find(account_type);
    return found == roles.end() ? std::nullopt : std::optional(found->second);
}

Viewer viewer_of(const Account& account) {
    const Role role = role_of(account.type).value_or(Role::spectator);
    return {.role = role,
            .account_id = account.id,
            .username = account.username,
            .team_id = role == Role::team ? account.team_id : "",
            .user_id = account.user_id};
}

Viewer the_server() {
    return {.role = Role::admin, .username = "(server)"};
}

bool is_open(const Settings& settings, const ContestProblem& problem, Time time) {
    return settings.schedule.start && time >= *settings.schedule.start &&
           time >= problem.terms.opens.value_or(time);
}

View::View(const ContestState& the_state, Viewer the_viewer, Time the_time)
    : state(the_state),
      viewer(std::move(the_viewer)),
      now(the_time),
      phases(phases_at(state.settings, now)) {}

bool View::awaits_own_start() const {
    return state.settings.personal_duration && phases.is_running() && !viewer.is_jury() &&
           !own_clock().official_window();
}

bool View::is_time_up() const {
    const std::optional<Window> window = own_clock().official_window();
    return window ? now >= window->end : phases.ended.has_value();
}

bool View::is_insider(const Submission& submission) const {
    return viewer.is_jury() ||
           (viewer.is_team(submission.team_id) && sees(state.problems.at(submission.problem_id)));
}

bool View::sees(const ContestProblem& problem) const {
    return viewer.is_jury() || (sees_problems() && is_open(state.settings, problem, now));
}

bool View::sees(const Submission& submission) const {
    return is_insider(submission) ||
           (submission.is_official() && sees_others() && sees(state.problems.at(submission.problem_id)));
}

bool View::sees(const Judgement& judgement) const {
    const Submission& submission = state.submissions.at(judgement.submission);
    return judgement.applied && (is_insider(submission) || (sees(submission) && !is_frozen(submission)));
}

bool View::sees(const Clarification& clarification) const {
    if (viewer.is_jury()) {
        return true;
    }
    if (const ContestProblem* problem = state.problems.find(clarification.problem_id);
        problem != nullptr && !sees(*problem)) {
        return false;
    }
    // It may speak of a problem without naming one.
    if (awaits_own_start() && clarification.from_team_id.empty() && clarification.to_team_ids.empty() &&
        clarification.time >= phases.started) {
        return false;
    }
    const Team* team = state.teams.find(viewer.team_id);
    if (team == nullptr || clarification.is_broadcast()) {
        return clarification.is_broadcast();
    }
    return clarification.from_team_id == team->id ||
           std::ranges::count(clarification.to_team_ids, team->id) > 0 ||
           std::ranges::find_first_of(clarification.to_group_ids, team->group_ids) !=
               clarification.to_group_ids.end();
}

bool View::sees(const Account& account) const {
    return viewer.role == Role::admin || account.id == viewer.account_id;
}

bool View::sees_hint(const std::string& problem_id, bool needs_attempt) const {
    const ContestProblem* found = state.problems.find(problem_id);
    return viewer.is_jury() || (state.settings.practice && found != nullptr && sees(*found) &&
                                (!needs_attempt || has_tried(*this, problem_id)));
}

bool View::sees_editorial(const std::string& problem_id) const {
    const ContestProblem* found = state.problems.find(problem_id);
    return viewer.is_jury() || (state.settings.practice && found != nullptr && sees(*found) &&
                                has_earned_editorial(*this, *found));
}

std::vector<ContestProblem> View::problems() const {
    std::vector<ContestProblem> visible;
    for (const ContestProblem* problem : state.problems_in_order()) {
        if (sees(*problem)) {
            visible.push_back(*problem);
        }
    }
    return visible;
}

const ContestProblem& View::problem(const std::string& id) const {
    const ContestProblem& found = state.problems.at(id);
    if (!sees(found)) {
        refuse_missing("problem", id);
    }
    return found;
}

const Submission& View::own_submission(std::string_view id) const {
    const Submission* submission = state.submissions.find(number_in(id));
    if (submission == nullptr || !is_insider(*submission)) {
        refuse_missing("submission", id);
    }
    return *submission;
}

std::vector<Number> View::own_submissions() const {
    std::vector<Number> own;
    std::ranges::copy_if(state.submissions_of(viewer.team_id), std::back_inserter(own),
                         [&](Number id) { return is_insider(state.submissions.at(id)); });
    return own;
}

}  // namespace judge::contest
