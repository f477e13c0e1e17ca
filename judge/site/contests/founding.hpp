#pragma once

#include "judge/site/site.hpp"

// How a contest comes into a site. Its folder appears whole or not at all.
namespace judge::site {

// Has `fill` write a new contest's first records, and lists it. Refuses an id that is taken.
void found_contest(Site& site, const User& owner, const std::string& id,
                   const std::function<void(contest::Contest&)>& fill);

struct ContestPlan {
    contest::Settings settings{};  // with an empty id to have one made from the name
    std::vector<contest::ContestProblem> problems{};
};

// Returns its id.
std::string create_contest(Site& site, const User& actor, ContestPlan plan);
// With the same rules and problems and nobody in it. The problems' times move with the start.
ContestPlan copy_of(const contest::ContestState& state, std::optional<Time> start);

// Copies a single contest's data directory, which may be in use, into a site's, which may be too. With an
// empty `new_id` it keeps its own. Returns the id.
std::string adopt_contest(const fs::path& site_directory, const fs::path& contest_data,
                          const std::string& new_id);
// Lists the folders that adoption has added. Returns the new ids.
std::vector<std::string> list_adopted_contests(Site& site);
// For a server that starts: those that were listed, and never got their folders.
void forget_unfounded_contests(Site& site);

}  // namespace judge::site
