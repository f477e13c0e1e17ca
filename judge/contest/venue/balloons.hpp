#pragma once

#include "judge/contest/state/transaction.hpp"

// venue/ has what staff carry to the teams' seats: balloons and printouts.
//
// A balloon is due for each solve that the public scoreboard shows, whoever asks, so none tells of a frozen
// verdict. Only what the runners did about it is stored.
namespace judge::contest {

struct Balloon {
    Number id = 0;  // of the submission that solved the problem
    Time time{};
    std::string team_id{};
    std::string problem_id{};
    bool first_to_solve = false;
    bool first_in_contest = false;
    BalloonState state = BalloonState::waiting;
    std::string runner{};  // who took or delivered it
};

// Oldest first.
std::vector<Balloon> balloons_of(const View& view);
// Refuses one that is not due as it does one that there is not.
Balloon balloon_numbered(const View& view, Number id);
void mark_balloon(Transaction& transaction, Number id, BalloonState state);

const char* name_of(BalloonState state);

}  // namespace judge::contest
