#pragma once

#include "judge/contest/state/transaction.hpp"

namespace judge::contest {

constexpr Number questions_per_minute = 10;  // for each team
constexpr Bytes longest_clarification = kibibytes(16);

struct SubmissionRequest {
    std::string team_id{};  // may be empty from a team
    std::string problem_id{};
    std::string language{};
    std::string entry_point{};
    std::string zip{};
    Time time{};  // when it arrived
};

// Those in which this problem can be solved.
std::vector<Language> languages_for(const ContestState& state, const ContestProblem& problem);
bool is_offered(const ContestState& state, const Language& language);

struct Submitter {
    std::string team_id;
    ParticipationKind kind;
};

// Checks who sends it, when, and for what.
Submitter validate_submission(const View& view, const SubmissionRequest& request);
Number submit(Transaction& transaction, SubmissionRequest request);
// The team's latest submission, if this is the same again while that has no verdict or is only seconds old.
// That is a double click, or a second try after a reply was lost. Otherwise 0.
Number repeated_submission(const View& view, const SubmissionRequest& request);

// A team's question, or the jury's answer or announcement. The id, the time and the author are set
// here. The quote is kept only in an answer that goes beyond the team that asked.
Number clarify(Transaction& transaction, Clarification clarification);
// The question as others than its team last got it, which the jury may have reworded or emptied.
std::string wording_to_publish(const ContestState& state, const Clarification& question);
// The newest message of the thread that this one is in.
const Clarification& latest_in_thread(const ContestState& state, const Clarification& message);
// Oldest first.
std::vector<Number> unanswered_questions(const ContestState& state);

}  // namespace judge::contest
