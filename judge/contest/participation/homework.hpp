#pragma once

#include "judge/contest/state/transaction.hpp"

// A problem's terms, and the marks that they lead to.
namespace judge::contest {

constexpr Number most_attempts = 10'000;

// Refuses terms that make no sense in themselves.
void require_sound(const Terms& terms);
void set_terms(Transaction& transaction, const std::string& problem_id, const Terms& terms);

// Whether its results are private, or a problem has terms.
bool is_homework(const ContestState& state);

// One team's official work on one problem, in points even where the scoreboard has none.
struct Mark {
    double score = 0;
    Number submission = 0;  // that last raised the score, or else the latest; 0 if there is none
    bool is_late = false;   // that one
    bool is_pending = false;
};

Mark mark_of(const ContestState& state, const std::string& team_id, const ContestProblem& problem);

struct MarkSheet {
    std::vector<Mark> marks{};  // one for each problem
    double total = 0;
    std::string remarks{};  // "A late; B not judged yet"
};

MarkSheet mark_sheet_of(const ContestState& state, const Team& team,
                        const std::vector<ContestProblem>& problems);
// Those that are not hidden, by name.
std::vector<const Team*> marked_teams(const ContestState& state);

// Has a worker make the report of `judge class` from the submissions that count.
void request_class_report(Transaction& transaction, const std::string& problem_id);

}  // namespace judge::contest
