#pragma once

#include "judge/contest/rules/awards.hpp"

// From the frozen scoreboard to the final one, a result at a time. The lowest team whose place is not
// settled has its frozen problems opened from the left, and moves up as soon as it can.
namespace judge::contest {

struct CeremonyStep {
    enum class Kind {
        open,    // one problem of one team
        settle,  // the team has nothing left to open, so its place is final
        award,
    };

    Kind kind = Kind::open;
    std::size_t from = 0;  // the team's place in the table, counted from 0
    std::size_t to = 0;
    std::size_t column = 0;                // that was opened
    Standing row{};                        // afterwards; its rank is set only once it is settled
    std::vector<std::string> citations{};  // of its awards
};

struct Ceremony {
    Standings frozen;
    std::vector<CeremonyStep> steps{};
};

// `input` is the jury's. The ceremony is the same before and after the thaw.
Ceremony ceremony_of(StandingsInput input, const std::vector<Award>& awards);

}  // namespace judge::contest
