#pragma once

#include "judge/contest/accounts/people.hpp"
#include "judge/site/import/site_definition.hpp"
#include "judge/site/site.hpp"

// Brings a site into line with its files. As in a contest, an item is applied only if it differs from what
// the files said the last time, so that what was changed on the pages outlives a restart.
namespace judge::site {

// Empty if there is none.
std::string stored_seed(const Sql& sql, const std::string& id);
void store_seed(const Sql& sql, const std::string& id, const std::string& digest);

// All or nothing. Returns the passwords that it generated, with an admin's if the site had none.
std::vector<contest::Credentials> seed_settings_and_users(Site& site, const SiteDefinition& definition);
// Refuses one that the library does not have.
void seed_problem(Site& site, const contest::Defined<DefinedProblem>& problem);

// Makes each account of a contest's files stand for the site's user of that name, if it is sure to be theirs:
// it has their password, or it has none and they did not choose the name themselves. `stored` is null for a
// new contest.
void link_accounts(Site& site, const contest::Contest* stored, contest::Definition& definition);

}  // namespace judge::site
