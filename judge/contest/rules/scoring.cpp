#include "judge/contest/rules/scoring.hpp"

#include <algorithm>
#include <cmath>
#include "judge/contest/state/window.hpp"

namespace judge::contest {
namespace {

bool can_score(const Judgement& judgement) {
    return judgement.verdict != Verdict::compile_error && judgement.verdict != Verdict::judge_error;
}

double capped_score(const ContestProblem& problem, double score) {
    return rounded_score(is_full_score(problem, score) ? full_score_of(problem).value_or(score) : score);
}

}  // namespace

double rounded_score(double score) {
    return std::round(score * 1e6) / 1e6;
}

std::optional<double> full_score_of(const ContestProblem& problem) {
    return problem.package.scoring ? problem.package.max_score : 100;
}

bool is_full_score(const ContestProblem& problem, double score) {
    // The last place may be short by one, as when three thirds are added.
    const std::optional<double> full = full_score_of(problem);
    return full && rounded_score(score) > rounded_score(*full) - 1.5e-6;
}

bool ProblemResult::add(const Judgement& judgement, double factor) {
    if (is_solved_ || !can_score(judgement)) {
        return false;
    }
    if (!settings_.scored) {
        is_solved_ = judgement.verdict == Verdict::accepted;
        return is_solved_;
    }
    double combined = 0;
    if (settings_.best_per_group) {
        for (const auto& [group, points] : judgement.group_scores) {
            best_by_group_[group] = std::max(best_by_group_[group], factor * points);
        }
        for (const auto& [group, points] : best_by_group_) {
            combined += points;
        }
    }
    const double own = factor * capped_score(problem_, judgement.score.value_or(0));
    const double score = capped_score(problem_, std::max(own, combined));
    if (score <= score_) {
        return false;
    }
    score_ = score;
    is_solved_ = is_full_score(problem_, score);
    return true;
}

double exported_score(const ContestState& state, const Judgement& judgement) {
    const Submission& submission = state.submissions.at(judgement.submission);
    const ContestProblem& problem = state.problems.at(submission.problem_id);
    const TeamClock clock(state, submission.team_id);
    const double factor = clock.factor_of(submission);
    if (state.settings.best_per_group && submission.judgement == judgement.id) {
        ProblemResult result(state.settings, problem);
        for (const Number id : state.submissions_of(submission.team_id)) {
            const Submission& other = state.submissions.at(id);
            if (const Judgement* earlier = state.current_judgement(other);
                earlier != nullptr && other.problem_id == problem.id && other.kind == submission.kind &&
                other.order() < submission.order()) {
                result.add(*earlier, clock.factor_of(other));
            }
        }
        if (result.add(judgement, factor)) {
            return result.score();
        }
    }
    return can_score(judgement) ? rounded_score(factor * capped_score(problem, judgement.score.value_or(0)))
                                : 0;
}

}  // namespace judge::contest
