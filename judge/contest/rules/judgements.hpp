#pragma once

#include "judge/contest/rules/standings.hpp"
#include "judge/contest/state/transaction.hpp"

// How the jury changes verdicts.
namespace judge::contest {

constexpr Bytes longest_reason = kibibytes(1);

// Keeps a judgement as its submission's current one, and returns its number.
Number make_current(Transaction& transaction, Judgement judgement);

// Without a score, an accepted submission gets the full one and any other none.
Number override_verdict(Transaction& transaction, Number submission, Verdict verdict,
                        std::optional<double> score, std::string_view reason);
void mark_reviewed(Transaction& transaction, Number submission);
bool needs_review(const Judgement& judgement);
// The current judgement, or after an override the last one that a worker gave. Null if there is none.
const Judgement* evidence_of(const ContestState& state, const Submission& submission);

// An empty field matches all.
struct SubmissionFilter {
    Number id = 0;
    std::string team_id{};
    std::string problem_id{};
    std::string language{};
    std::string verdict{};  // a code, "pending" or "flagged"
    std::optional<std::set<std::string>> among_teams{};

    bool matches(const ContestState& state, const Submission& submission) const;
};

// Passes over those that are unjudged or in another open rejudge, and, unless named alone, overridden ones.
Number start_rejudge(Transaction& transaction, const SubmissionFilter& filter, std::string_view reason);

struct RejudgePreview {
    struct Difference {
        Number submission;
        Number before;
        Number after;
    };
    struct Move {
        std::string team_id;
        std::string team_name;
        std::size_t rank_before;
        std::size_t rank_after;
    };

    std::size_t judged = 0;
    std::vector<Difference> differences{};  // in verdict or score
    std::vector<Difference> unchanged{};
    std::vector<Number> kept_overrides{};  // submissions that were overridden after it began
    bool is_outdated = false;              // a problem was replaced after it began, so it cannot be applied
    std::vector<Move> moves{};             // only while it is open
};

// Takes what it needs from the view, so that the moves can be computed once the contest's lock is released.
class RejudgeComparison {
public:
    RejudgeComparison(const View& view, const Rejudge& rejudge);

    const std::vector<RejudgePreview::Difference>& differences() const { return preview_.differences; }
    const std::vector<RejudgePreview::Difference>& unchanged() const { return preview_.unchanged; }
    const std::vector<Number>& kept_overrides() const { return preview_.kept_overrides; }
    RejudgePreview preview() const;

private:
    RejudgePreview preview_;
    // Before and after, if the rejudge is open and has judged anything.
    std::optional<std::pair<StandingsInput, StandingsInput>> standings_;
};

RejudgePreview preview_of(const View& view, const Rejudge& rejudge);
// Until then, nobody but the jury sees anything of it. Flags that the jury has cleared stay cleared.
void apply_rejudge(Transaction& transaction, Number id);
void cancel_rejudge(Transaction& transaction, Number id);

}  // namespace judge::contest
