#pragma once

#include "judge/contest/state/transaction.hpp"

// Whether, and for what, a team may submit at one moment.
namespace judge::contest {

// These refuse, and say why. The first is for any problem, and so comes before the problem is looked for.
void require_time_to_submit(const View& view, const std::string& team_id, Time time);
ParticipationKind kind_of_submission(const View& view, const std::string& team_id,
                                     const ContestProblem& problem, Time time);

// Nothing if there is no limit. A compile error or a failure of the judge costs none.
std::optional<Number> attempts_left(const ContestState& state, const std::string& team_id,
                                    const ContestProblem& problem);
void require_attempt(const ContestState& state, const std::string& team_id, const ContestProblem& problem);

// What the viewer's team could start now.
enum class Start {
    nothing,
    joining,  // a site's user who has no team here yet, where all share one clock
    own_clock,
    virtual_contest,
};
Start possible_start(const View& view);
void start_participation(Transaction& transaction);

struct ExtraTimeRequest {
    std::string team_id{};
    std::string problem_id{};  // for an extension of that one alone
    Millis extra{};            // zero takes it back
    // Makes official what the team sent as upsolving within the time that it then has, as far as its attempts
    // go.
    bool counts_upsolving = false;
};

void give_extra_time(Transaction& transaction, const ExtraTimeRequest& request);

}  // namespace judge::contest
