#pragma once

#include "judge/contest/accounts/people.hpp"
#include "judge/site/site.hpp"

namespace judge::site {

// The same for names that differ only in case or in Unicode form.
std::string name_key(std::string_view name);
// Trimmed. Refuses one that could not be typed into a list or sent by HTTP.
std::string checked_site_username(std::string_view text);

const char* name_of(UserType type);
UserType user_type_named(const std::string& name);

User user_in(Row row);
std::optional<User> find_user(const Sql& sql, const std::string& id);
std::optional<User> user_named(const Sql& sql, std::string_view username);
// The stem, with a number if that is taken.
std::string free_username(const Sql& sql, const std::string& stem);
// These refuse one that is not there.
User user_with_id(const Sql& sql, const std::string& id);
// With commas or white space between them.
std::vector<User> users_named(const Sql& sql, const std::string& usernames);
// Whose name or username has this in it, by username.
std::vector<User> users_matching(const Sql& sql, const std::string& sought);

// Gives it its id, and its username for a name if it has none. Refuses a username that is taken.
User insert_user(const Sql& sql, User user);
// Ends the user's sessions.
void store_password(const Sql& sql, const std::string& user_id, const std::string& hash);
contest::Credentials credentials_of(const User& user, const Password& password);

contest::Credentials add_user(const Sql& sql, const User& actor, User user, const Password& password);
contest::Credentials reset_password(const Sql& sql, const User& actor, const std::string& user_id,
                                    const Password& password);
// Contests keep the name under which the user took part.
void edit_user(const Sql& sql, const User& actor, const std::string& user_id, std::string_view name,
               UserType type);

}  // namespace judge::site
