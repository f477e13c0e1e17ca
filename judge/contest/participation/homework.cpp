#include "judge/contest/participation/homework.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/scoring.hpp"

namespace judge::contest {

void require_sound(const Terms& terms) {
    const auto require = [](bool holds, const char* message, const char* hint) {
        if (!holds) {
            throw RequestError(ErrorKind::invalid, message, hint);
        }
    };
    require(!terms.opens || !terms.deadline || *terms.opens < *terms.deadline,
            "the deadline is not after the opening", "Correct one of them.");
    require(!terms.late_until || (terms.deadline && *terms.deadline < *terms.late_until),
            "late_until needs a deadline before it",
            "Give the deadline, and after it the end of the late period.");
    require(!terms.late_factor || terms.late_until, "late_factor needs a late period",
            "Give late_until too.");
    require(!terms.late_factor || (*terms.late_factor >= 0 && *terms.late_factor <= 1),
            "late_factor is not from 0 to 1", "Write 0.5 for half of the points.");
}

void set_terms(Transaction& transaction, const std::string& problem_id, const Terms& terms) {
    require_sound(terms);
    const Time end = end_of(transaction.settings().schedule).value_or(distant_future);
    if (std::max({terms.opens, terms.deadline, terms.late_until}) > end) {
        throw RequestError(ErrorKind::conflict, "that is after the contest's end, " + time_text(end),
                           "Lengthen the contest first, on the page Contest.");
    }
    ContestProblem problem = transaction.state.problems.at(problem_id);
    problem.terms = terms;
    put_problem(transaction, problem);
}

bool is_homework(const ContestState& state) {
    return !state.settings.practice &&
           (state.settings.private_results ||
            std::ranges::any_of(state.problems.all(),
                                [](const ContestProblem& it) { return it.terms != Terms(); }));
}

Mark mark_of(const ContestState& state, const std::string& team_id, const ContestProblem& problem) {
    std::vector<const Submission*> in_order;
    for (const Number id : state.submissions_of(team_id)) {
        if (const Submission& it = state.submissions.at(id);
            it.is_official() && it.problem_id == problem.id) {
            in_order.push_back(&it);
        }
    }
    std::ranges::sort(in_order, {}, &Submission::order);
    const TeamClock clock(state, team_id);
    const Settings in_points{.scored = true, .best_per_group = state.settings.best_per_group};
    ProblemResult result(in_points, problem);
    Mark mark;
    for (const Submission* submission : in_order) {
        const Judgement* judgement = state.current_judgement(*submission);
        const bool is_judged = judgement != nullptr && judgement->verdict != Verdict::judge_error;
        mark.is_pending = mark.is_pending || (!is_judged && !result.is_solved());
        if ((is_judged && result.add(*judgement, clock.factor_of(*submission))) || result.score() == 0) {
            mark.submission = submission->id;
            mark.is_late = clock.is_late(*submission);
        }
    }
    mark.score = result.score();
    return mark;
}

MarkSheet mark_sheet_of(const ContestState& state, const Team& team,
                        const std::vector<ContestProblem>& problems) {
    MarkSheet sheet{.remarks = team.disqualified ? "disqualified" : ""};
    const auto remark = [&](const std::string& text) {
        sheet.remarks += (sheet.remarks.empty() ? "" : "; ") + text;
    };
    for (const ContestProblem& problem : problems) {
        const Mark& mark = sheet.marks.emplace_back(mark_of(state, team.id, problem));
        sheet.total = rounded_score(sheet.total + mark.score);
        if (mark.is_late) {
            remark(problem.label + " late");
        }
        if (mark.is_pending) {
            remark(problem.label + " not judged yet");
        }
    }
    return sheet;
}

std::vector<const Team*> marked_teams(const ContestState& state) {
    std::vector<const Team*> teams;
    for (const Team& team : state.teams.all()) {
        if (!team.hidden) {
            teams.push_back(&team);
        }
    }
    std::ranges::sort(teams, {}, [&](const Team* it) { return std::tie(state.sort_key_of(*it), it->id); });
    return teams;
}

void request_class_report(Transaction& transaction, const std::string& problem_id) {
    // So that the job fits in one message of the broker.
    constexpr std::size_t largest_class = 1000;
    transaction.require_jury();
    const ClassReportCheck check{.subject = transaction.state.problems.at(problem_id).id};
    if (marked_teams(transaction.state).size() > largest_class) {
        throw RequestError(ErrorKind::too_large,
                           fmt::format("a class report is for at most {} teams", largest_class),
                           "For similar submissions alone, see the page Problems.");
    }
    if (const CheckResult* earlier = check_result_of(transaction.state, check)) {
        transaction.erase(*earlier);
    }
    transaction.request(check);
}

}  // namespace judge::contest
