#pragma once

#include "judge/contest/state/transaction.hpp"

// Changing what contest.yaml sets, apart from the schedule.
namespace judge::contest {

// Keeps the contest's schedule and how far it has come, whatever `settings` says of them.
void put_settings(Transaction& transaction, Settings settings);
// For an admin on the server.
void edit_settings(Transaction& transaction, Settings settings);

// "public", "login" or "members"
const char* name_of(Visibility visibility);
// Refuses any other.
Visibility visibility_named(const std::string& name);

}  // namespace judge::contest
