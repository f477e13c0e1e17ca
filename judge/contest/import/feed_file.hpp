#pragma once

#include <istream>

#include "judge/base/files/files.hpp"
#include "judge/contest/state/contest_state.hpp"

namespace judge::contest {

// As much of a contest as its standings need.
struct RecordedContest {
    ContestState state;
    Time last_moment{};
    std::vector<std::string> warnings{};
};

// Reads any judge's event feed, in the form of 2026-01 or an older one, as lines or as one array. Throws
// InputError with the line.
RecordedContest read_feed(std::istream& lines, const fs::path& name);

}  // namespace judge::contest
