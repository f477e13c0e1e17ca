#pragma once

#include "judge/contest/accounts/members.hpp"
#include "judge/site/site.hpp"

// Groups of users, such as a class. Each member of a group has a team of one in each of its contests.
// Whatever changes that marks those contests as stale, until they have followed.
namespace judge::site {

// By name.
std::vector<UserGroup> managed_groups(const Sql& sql, const User& user);
std::vector<UserGroup> groups_with_member(const Sql& sql, const std::string& user_id);
std::vector<UserGroup> groups_of_contest(const Sql& sql, const std::string& contest_id);
// Refuses another's as it does one that is missing.
UserGroup managed_group(const Sql& sql, const User& user, Number id);
std::optional<UserGroup> group_with_code(const Sql& sql, const std::string& code);
[[noreturn]] void refuse_code();

std::vector<User> members_of(const Sql& sql, Number group_id);
std::vector<contest::Member> members_for_contest(const Sql& sql, const std::string& contest_id);
std::vector<std::string> contests_of_group(const Sql& sql, Number group_id);
// The earliest first.
std::vector<ListedContest> managed_contests_of_group(const Sql& sql, const User& user, Number group_id);

// The actor's own of that name, which is made if need be.
UserGroup own_group_named(const Sql& sql, const User& actor, std::string_view name);
void remove_group(const Sql& sql, const User& actor, Number id);
// A new code, or none. The old one stops working.
void renew_code(const Sql& sql, const User& actor, Number id, bool has_code);

enum class PasswordReset { by_admin_only, by_owner };
// Adding someone to a group gives its owner no right over them that the actor lacks.
PasswordReset reset_passed_on(const Sql& sql, const User& actor, const User& user);
void put_in_group(const Sql& sql, Number group_id, const std::string& user_id, PasswordReset reset);
void add_to_group(const Sql& sql, const User& actor, Number id, const std::string& usernames);
void join_group(const Sql& sql, const User& user, const std::string& code);
void remove_from_group(const Sql& sql, const User& actor, Number id, const std::string& user_id);

// The actor must manage the contest.
void give_contest_to_group(const Sql& sql, const User& actor, const std::string& contest_id, Number id);
void take_contest_from_group(const Sql& sql, const User& actor, const std::string& contest_id, Number id);

}  // namespace judge::site
