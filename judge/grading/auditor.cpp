#include "judge/grading/auditor.hpp"

namespace judge::grading {

void forfeit(const Problem& problem, std::optional<double>& score, std::vector<GroupResult>& groups,
             const std::string& why) {
    // Where the lower score is the better, no number stands for a failure.
    score = score && !problem.lower_score_is_better ? std::optional(0.0) : std::nullopt;
    for (GroupResult& group : groups) {
        group.verdict = Verdict::wrong_answer;
        group.score = 0;
        group.message = why;
    }
}

}  // namespace judge::grading
