#include "judge/web/pages/team/time_parts.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/participation/homework.hpp"
#include "judge/contest/participation/participation.hpp"
#include "judge/web/pages/page_parts.hpp"

namespace judge::web {
namespace {

std::string attempts_text(const contest::View& view, const contest::ContestProblem& problem) {
    const std::optional<contest::Number> left =
        contest::attempts_left(view.state, view.viewer.team_id, problem);
    const std::string all = counted(static_cast<std::size_t>(problem.terms.attempts), "attempt");
    if (!left) {
        return {};
    }
    return view.viewer.role == contest::Role::team ? fmt::format("{} of {} left", *left, all) : all;
}

std::string own_mark_text(const contest::View& view, const contest::ContestProblem& problem) {
    const contest::Mark mark = contest::mark_of(view.state, view.viewer.team_id, problem);
    const std::optional<double> full = contest::full_score_of(problem);
    if (mark.submission == 0 || (mark.is_pending && mark.score == 0)) {
        return {};
    }
    return fmt::format("Mark: {}{}{}", score_text(mark.score), full ? " of " + score_text(*full) : "",
                       mark.is_late ? ", late" : "");
}

std::string closing_text(const contest::View& view) {
    if (!view.is_time_up()) {
        return "The deadline has passed, so nothing more can be submitted.";
    }
    return view.phases.ended ? "The contest is over, so nothing more can be submitted."
                             : "Your time is up, so nothing more can be submitted.";
}

}  // namespace

Json terms_part(const contest::View& view, const contest::ContestProblem& problem) {
    if (!contest::is_homework(view.state)) {
        return {};
    }
    const contest::Terms& terms = problem.terms;
    const contest::Deadline deadline = view.own_clock().deadline_of(problem);
    const bool has_deadline = deadline.due < contest::distant_future;
    return {{"opens", terms.opens > view.now ? moment_part(terms.opens.value_or(view.now)) : Json()},
            {"due", has_deadline ? moment_part(deadline.due) : Json()},
            {"is_past", view.now >= deadline.due},
            {"late_until", deadline.closes > deadline.due ? moment_part(deadline.closes) : Json()},
            {"percent", score_text(100 * terms.late_factor.value_or(1))},
            {"attempts", attempts_text(view, problem)},
            {"own_mark", own_mark_text(view, problem)}};
}

Json submitting_part(const contest::View& view, const contest::ContestProblem& problem) {
    Json part{{"why_closed", nullptr}, {"has_no_attempt", false}, {"counts_as", nullptr}};
    const std::string& team_id = view.viewer.team_id;
    if (const contest::Team* team = view.state.teams.find(team_id); team != nullptr && team->disqualified) {
        part["why_closed"] = "Your team is disqualified, so it cannot submit.";
        return part;
    }
    try {
        const contest::ParticipationKind kind = contest::kind_of_submission(view, team_id, problem, view.now);
        if (kind == contest::ParticipationKind::upsolving) {
            part["counts_as"] = "What you submit now is judged for practice, and changes no result.";
        } else if (kind == contest::ParticipationKind::official) {
            part["has_no_attempt"] = contest::attempts_left(view.state, team_id, problem) == 0;
            if (view.now >= view.own_clock().deadline_of(problem).due) {
                part["counts_as"] = fmt::format(
                    "The deadline has passed. What you submit now is late, and gets {} % of its points.",
                    score_text(100 * problem.terms.late_factor.value_or(1)));
            }
        }
    } catch (const RequestError&) {
        part["why_closed"] = closing_text(view);
    }
    return part;
}

Json start_part(const contest::View& view) {
    const contest::Settings& settings = view.state.settings;
    const contest::Start start = contest::possible_start(view);
    if (start == contest::Start::nothing && !view.awaits_own_start()) {
        return {};
    }
    const Time end = contest::end_of(settings.schedule).value_or(view.now);
    Millis length = settings.personal_duration.value_or(settings.schedule.duration);
    length = start == contest::Start::own_clock ? std::min(length, end - view.now) : length;
    return {{"is_own_clock", start == contest::Start::own_clock},
            {"is_virtual", start == contest::Start::virtual_contest},
            {"is_joining", start == contest::Start::joining},
            {"is_outside", start == contest::Start::nothing},
            {"length", span_text(std::chrono::floor<std::chrono::seconds>(
                           length + view.own_clock().participation().extra_time))},
            {"end", moment_part(end)}};
}

}  // namespace judge::web
