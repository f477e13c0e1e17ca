#pragma once

#include "judge/contest/accounts/people.hpp"
#include "judge/contest/accounts/roster_rows.hpp"
#include "judge/site/site.hpp"

namespace judge::site {

struct ImportedClass {
    std::vector<contest::Credentials> new_accounts{};
    std::vector<User> known_users{};  // who keep their passwords
    // New accounts with the name of someone in another of the actor's groups, who may be the same person.
    std::vector<std::pair<User, User>> namesakes{};
    std::vector<Number> group_ids{};
};

// Puts each row's person into the actor's group that the row names, or else into `group_name`, with a new
// account if they have none. All or nothing, and the same list can be imported again. Throws InputError with
// the row.
ImportedClass import_class_list(Site& site, const User& actor, contest::Roster roster,
                                const std::string& group_name);

}  // namespace judge::site
