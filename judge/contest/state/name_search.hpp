#pragma once

#include <memory>
#include <set>

#include "judge/contest/state/contest_state.hpp"

namespace judge::contest {

// Looks for a text in names, whatever the case and the accents: "zak" finds "Żak". One thread at a time.
class NameSearch {
public:
    explicit NameSearch(std::string_view sought);
    NameSearch(const NameSearch&) = delete;
    NameSearch& operator=(const NameSearch&) = delete;
    ~NameSearch();

    // An empty text is in every name.
    bool finds(std::string_view name);

private:
    struct Matcher;

    std::unique_ptr<Matcher> matcher_;  // null for an empty text
};

// The id of the team that has this id, or else those of all the teams with the text in their names.
std::set<std::string> teams_matching(const ContestState& state, std::string_view text);

}  // namespace judge::contest
