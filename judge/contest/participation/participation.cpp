#include "judge/contest/participation/participation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/members.hpp"
#include "judge/contest/state/differences.hpp"

namespace judge::contest {
namespace {

// Under personal clocks, a team that is done could otherwise probe the tests for those who are yet to start.
bool allows_upsolving(const Settings& settings, const Phases& phases) {
    return settings.upsolving && (phases.ended || !settings.personal_duration);
}

bool is_within(const std::optional<Window>& window, Time time) {
    return window && window->contains(time);
}

bool is_attempt(const ContestState& state, const Submission& submission) {
    const Judgement* judgement = state.current_judgement(submission);
    return judgement == nullptr ||
           (judgement->verdict != Verdict::compile_error && judgement->verdict != Verdict::judge_error);
}

bool has_taken_part(const View& view) {
    return view.own_clock().participation().start ||
           std::ranges::any_of(view.state.submissions_of(view.viewer.team_id),
                               [&](Number id) { return view.state.submissions.at(id).is_official(); });
}

[[noreturn]] void refuse_start(const View& view) {
    if (view.own_clock().participation().start) {
        throw RequestError(ErrorKind::conflict, "your clock has been started already", "It runs only once.");
    }
    if (!view.phases.started && view.state.settings.personal_duration) {
        throw RequestError(ErrorKind::forbidden, "the contest has not started",
                           "Start your clock once it has.");
    }
    if (!view.phases.ended) {
        throw RequestError(ErrorKind::conflict, "all teams share one clock in this contest",
                           "There is nothing to start.");
    }
    throw RequestError(
        ErrorKind::forbidden, "the contest has ended, and you cannot take part virtually",
        "That is for those who did not take part, in a contest with upsolving and public results.");
}

bool is_in_time(const ContestState& state, const TeamClock& clock, const Submission& submission) {
    return clock.covers(submission) &&
           submission.time < clock.deadline_of(state.problems.at(submission.problem_id)).closes;
}

void require_submissions_in_time(const ContestState& state, const Participation& changed) {
    const TeamClock before(state, changed.id);
    const TeamClock after(state, state.settings, changed);
    for (const Number id : state.submissions_of(changed.id)) {
        if (const Submission& it = state.submissions.at(id);
            it.is_official() &&
            (!after.covers(it) || (is_in_time(state, before, it) && !is_in_time(state, after, it)))) {
            throw RequestError(
                ErrorKind::conflict,
                fmt::format("submission {} was made at {}, which would be after the team's time", id,
                            time_text(it.time)),
                "Leave it enough extra time for that, or override that submission's verdict.");
        }
    }
}

// Returns how many it made official.
std::size_t count_upsolving(Transaction& transaction, const Participation& changed,
                            const std::string& problem_id) {
    const ContestState& state = transaction.state;
    const TeamClock clock(state, state.settings, changed);
    std::map<std::string, Number> attempts_used;
    std::size_t count = 0;
    for (const Number id : state.submissions_of(changed.id)) {
        Submission submission = state.submissions.at(id);
        const ContestProblem& problem = state.problems.at(submission.problem_id);
        if (submission.kind != ParticipationKind::upsolving ||
            !(problem_id.empty() || problem_id == problem.id) || !is_in_time(state, clock, submission) ||
            attempts_left(state, changed.id, problem) == attempts_used[problem.id]) {
            continue;
        }
        attempts_used[problem.id] += is_attempt(state, submission) ? 1 : 0;
        submission.kind = ParticipationKind::official;
        transaction.put(submission);
        transaction.announce(submission);
        if (submission.judgement != 0) {
            transaction.announce(Topic::judgements, std::to_string(submission.judgement),
                                 transaction.is_frozen(submission) ? Audience::insiders : Audience::everyone);
        }
        ++count;
    }
    return count;
}

}  // namespace

void require_time_to_submit(const View& view, const std::string& team_id, Time time) {
    const Settings& settings = view.state.settings;
    const Phases then = phases_at(settings, time);
    const TeamClock clock(view.state, team_id);
    if (!then.started) {
        throw RequestError(ErrorKind::forbidden, "the contest has not started", "Submit once it has.");
    }
    if (allows_upsolving(settings, then) || is_within(clock.virtual_window(), time) ||
        (!then.finalized && is_within(clock.official_window(), time))) {
        return;
    }
    if (then.ended || then.finalized) {
        throw RequestError(ErrorKind::forbidden, "the contest has ended", "Submissions are no longer taken.");
    }
    if (clock.official_window()) {
        throw RequestError(ErrorKind::forbidden, "your time is up", "Submissions are no longer taken.");
    }
    throw RequestError(ErrorKind::forbidden, "your clock has not been started",
                       "Start it on the page Problems.");
}

ParticipationKind kind_of_submission(const View& view, const std::string& team_id,
                                     const ContestProblem& problem, Time time) {
    require_time_to_submit(view, team_id, time);
    const Phases then = phases_at(view.state.settings, time);
    const TeamClock clock(view.state, team_id);
    const Time closes = clock.deadline_of(problem).closes;
    if (!then.finalized && is_within(clock.official_window(), time) && time < closes) {
        return ParticipationKind::official;
    }
    if (is_within(clock.virtual_window(), time)) {
        return ParticipationKind::virtual_contest;
    }
    if (!allows_upsolving(view.state.settings, then)) {
        throw RequestError(ErrorKind::forbidden,
                           fmt::format("problem {} closed at {}", problem.label, time_text(closes)),
                           "Only an extension can open it again.");
    }
    return ParticipationKind::upsolving;
}

std::optional<Number> attempts_left(const ContestState& state, const std::string& team_id,
                                    const ContestProblem& problem) {
    if (problem.terms.attempts == 0) {
        return std::nullopt;
    }
    const Number used = std::ranges::count_if(state.submissions_of(team_id), [&](Number id) {
        const Submission& submission = state.submissions.at(id);
        return submission.is_official() && submission.problem_id == problem.id &&
               is_attempt(state, submission);
    });
    return std::max<Number>(0, problem.terms.attempts - used);
}

void require_attempt(const ContestState& state, const std::string& team_id, const ContestProblem& problem) {
    if (attempts_left(state, team_id, problem) == 0) {
        throw RequestError(ErrorKind::forbidden,
                           fmt::format("problem {} allows {}, and none is left", problem.label,
                                       counted(static_cast<std::size_t>(problem.terms.attempts), "attempt")),
                           "The best of them counts.");
    }
}

Start possible_start(const View& view) {
    const Settings& settings = view.state.settings;
    const Team* team = view.state.teams.find(view.viewer.team_id);
    if (view.viewer.role != Role::team || (team != nullptr && team->disqualified)) {
        return Start::nothing;
    }
    if (view.awaits_own_start()) {
        return Start::own_clock;
    }
    if (!view.phases.ended) {
        return team == nullptr && !settings.personal_duration ? Start::joining : Start::nothing;
    }
    const bool may_repeat = settings.upsolving && !settings.private_results && !settings.practice;
    return may_repeat && view.is_time_up() && !has_taken_part(view) ? Start::virtual_contest : Start::nothing;
}

void start_participation(Transaction& transaction) {
    const Start start = possible_start(transaction);
    if (start == Start::nothing) {
        refuse_start(transaction);
    }
    join(transaction);
    if (start != Start::joining) {
        Participation participation = transaction.own_clock().participation();
        participation.id = transaction.viewer.team_id;
        participation.kind =
            start == Start::own_clock ? ParticipationKind::official : ParticipationKind::virtual_contest;
        participation.start = transaction.now;
        transaction.put(std::move(participation));
    }
}

void give_extra_time(Transaction& transaction, const ExtraTimeRequest& request) {
    transaction.require_admin();
    transaction.require_unsettled();
    const ContestState& state = transaction.state;
    const Team& team = state.teams.at(request.team_id);
    const std::string& problem_id = request.problem_id;
    const TeamClock clock(state, team.id);
    if (request.extra > Millis(0) && transaction.phases.ended && !clock.window()) {
        throw RequestError(ErrorKind::conflict, "the contest ended before this team started its clock",
                           "To let it start, lengthen the contest.");
    }
    Participation participation = clock.participation();
    participation.id = team.id;
    const std::string what =
        problem_id.empty() ? "extra time" : "extension of " + state.problems.at(problem_id).label;
    const Millis before =
        problem_id.empty()
            ? std::exchange(participation.extra_time, request.extra)
            : Millis(std::exchange(participation.extensions_ms[problem_id], request.extra.count()));
    std::erase_if(participation.extensions_ms, [](const auto& it) { return it.second == 0; });
    Differences differences;
    add_difference(differences, what, span_text(before), span_text(request.extra));
    if (!differences.empty()) {
        require_submissions_in_time(state, participation);
        transaction.put(participation);
        // What was late may no longer be.
        transaction.announce_judgements(problem_id, team.id);
    }
    if (const std::size_t count =
            request.counts_upsolving ? count_upsolving(transaction, participation, problem_id) : 0;
        count > 0) {
        differences.push_back(counted(count, "practice submission") + " made to count");
    }
    if (!differences.empty()) {
        transaction.log("give extra time",
                        fmt::format("{} ({}): {}", team.name, team.id, joined(differences)));
    }
}

}  // namespace judge::contest
