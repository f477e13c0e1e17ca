#pragma once

#include "judge/contest/state/contest_state.hpp"

// What judgements are worth, and when a problem is solved.
namespace judge::contest {

// So that sums taken in different orders tie.
double rounded_score(double score);
// Nothing if there is no most. A pass-fail problem is worth 100.
std::optional<double> full_score_of(const ContestProblem& problem);
bool is_full_score(const ContestProblem& problem, double score);

// What one team has achieved on one problem.
class ProblemResult {
public:
    ProblemResult(const Settings& settings, const ContestProblem& problem)
        : settings_(settings), problem_(problem) {}

    // In the order of submission. Returns whether it solved the problem or raised the score. `factor` is
    // what a late one's points are multiplied by.
    bool add(const Judgement& judgement, double factor = 1);

    // By an AC in a pass-fail contest, and by the full score in a scored one.
    bool is_solved() const { return is_solved_; }
    double score() const { return score_; }

private:
    const Settings& settings_;
    const ContestProblem& problem_;
    bool is_solved_ = false;
    double score_ = 0;
    std::map<std::string, double> best_by_group_;
};

// For clients of the Contest API, which give a team its best judgement's score. Where groups are combined, a
// judgement that raises the team's score has the new total.
double exported_score(const ContestState& state, const Judgement& judgement);

}  // namespace judge::contest
