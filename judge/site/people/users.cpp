#include "judge/site/people/users.hpp"

#include <fmt/format.h>
#include <unicode/normalizer2.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/site/access.hpp"

namespace judge::site {
namespace {

constexpr std::array user_type_names{"blocked", "user", "teacher", "admin"};
constexpr const char* username_separators = ",; \t\r\n";

// A contest puts "user-" in front, and its ids have at most 36 characters.
std::string free_user_id(const Sql& sql, const std::string& key) {
    std::string id = contest::is_identifier(key) && key.size() <= 30 ? key : random_token(6);
    while (find_user(sql, id)) {
        id = random_token(6);
    }
    return id;
}

}  // namespace

std::string name_key(std::string_view name) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (folding == nullptr) {
        throw std::runtime_error("ICU has no normalization data");
    }
    std::string key;
    folding->normalize(icu::UnicodeString::fromUTF8(name), status).toUTF8String(key);
    return std::string(trimmed(key));
}

std::string checked_site_username(std::string_view text) {
    std::string username = contest::checked_username(contest::checked_text(text, "the username", Bytes{64}));
    if (const std::string key = name_key(username);
        key.empty() || contains(key, ":") ||
        (key + username).find_first_of(username_separators) != std::string::npos) {
        throw RequestError(ErrorKind::invalid, fmt::format("\"{}\" cannot be a username", username),
                           "Use no spaces, commas, colons or semicolons.");
    }
    return username;
}

const char* name_of(UserType type) {
    return user_type_names.at(static_cast<std::size_t>(type));
}

UserType user_type_named(const std::string& name) {
    return static_cast<UserType>(contest::place_among(user_type_names, name, "type of user"));
}

User user_in(Row row) {
    return {.id = text_in(row, "id"),
            .username = text_in(row, "username"),
            .name = text_in(row, "name"),
            .type = value_in<UserType>(row, "type"),
            .password_hash = text_in(row, "password_hash"),
            .has_registered = value_in<bool>(row, "has_registered")};
}

std::optional<User> find_user(const Sql& sql, const std::string& id) {
    return sql.first(user_in, "SELECT * FROM users WHERE id = ?", id);
}

std::optional<User> user_named(const Sql& sql, std::string_view username) {
    return sql.first(user_in, "SELECT * FROM users WHERE name_key = ?", name_key(username));
}

std::string free_username(const Sql& sql, const std::string& stem) {
    return first_free_name(stem, "",
                           [&](const std::string& name) { return user_named(sql, name).has_value(); });
}

User user_with_id(const Sql& sql, const std::string& id) {
    std::optional<User> user = find_user(sql, id);
    if (!user) {
        contest::refuse_missing("user", id);
    }
    return std::move(*user);
}

std::vector<User> users_named(const Sql& sql, const std::string& usernames) {
    std::vector<User> users;
    for (const std::string& username : split(usernames, username_separators)) {
        const std::optional<User> user = user_named(sql, username);
        if (!user) {
            throw RequestError(ErrorKind::invalid,
                               fmt::format("there is no user \"{}\"", excerpt(username, Bytes{60})),
                               "Give usernames, with commas between. A roster makes new accounts.");
        }
        if (std::ranges::count(users, user->id, &User::id) == 0) {
            users.push_back(*user);
        }
    }
    if (users.empty()) {
        throw RequestError(ErrorKind::invalid, "no username was given",
                           "Give one or more, with commas between.");
    }
    return users;
}

std::vector<User> users_matching(const Sql& sql, const std::string& sought) {
    std::vector<User> users = sql.all(user_in, "SELECT * FROM users ORDER BY name_key");
    if (const std::string key = name_key(sought); !key.empty()) {
        std::erase_if(users,
                      [&](const User& it) { return !contains(name_key(it.username + " " + it.name), key); });
    }
    return users;
}

User insert_user(const Sql& sql, User user) {
    user.username = checked_site_username(user.username);
    user.name = trimmed(user.name).empty() ? user.username : contest::checked_name(user.name, "the name");
    if (user_named(sql, user.username)) {
        throw RequestError(ErrorKind::conflict, fmt::format("the username \"{}\" is taken", user.username),
                           "Choose another.");
    }
    const std::string key = name_key(user.username);
    user.id = free_user_id(sql, key);
    sql.run("INSERT INTO users VALUES (?, ?, ?, ?, ?, ?, ?, ?)", user.id, user.username, key, user.name,
            user.type, user.password_hash, user.has_registered, sql.now);
    return user;
}

void store_password(const Sql& sql, const std::string& user_id, const std::string& hash) {
    sql.run("UPDATE users SET password_hash = ? WHERE id = ?", hash, user_id);
    sql.run("DELETE FROM sessions WHERE user_id = ?", user_id);
}

contest::Credentials credentials_of(const User& user, const Password& password) {
    return {
        .username = user.username, .password = password.text, .type = name_of(user.type), .name = user.name};
}

contest::Credentials add_user(const Sql& sql, const User& actor, User user, const Password& password) {
    require_admin(actor);
    user.password_hash = password.hash;
    user = insert_user(sql, std::move(user));
    log_action(sql, actor, "add user", fmt::format("{} ({})", user.username, name_of(user.type)));
    return credentials_of(user, password);
}

contest::Credentials reset_password(const Sql& sql, const User& actor, const std::string& user_id,
                                    const Password& password) {
    const User user = user_with_id(sql, user_id);
    if (!may_reset_password(sql, actor, user)) {
        throw RequestError(ErrorKind::forbidden,
                           fmt::format("the password of {} is not yours to reset", user.username),
                           "Ask an admin, or the teacher who made the account.");
    }
    store_password(sql, user.id, password.hash);
    log_action(sql, actor, "reset password", user.username);
    return credentials_of(user, password);
}

void edit_user(const Sql& sql, const User& actor, const std::string& user_id, std::string_view name,
               UserType type) {
    require_admin(actor);
    const User user = user_with_id(sql, user_id);
    // The query is for two admins who demote each other at the same moment.
    if (user.is_admin() && type != UserType::admin &&
        (user.id == actor.id ||
         !sql.any("SELECT 1 FROM users WHERE type = ? AND id != ?", UserType::admin, user.id))) {
        throw RequestError(ErrorKind::conflict, "you cannot take away your own rights, or the last admin's",
                           "Have another admin do it.");
    }
    const std::string new_name = contest::checked_name(name, "the name");
    sql.run("UPDATE users SET name = ?, type = ? WHERE id = ?", new_name, type, user.id);
    if (type == UserType::blocked) {
        sql.run("DELETE FROM sessions WHERE user_id = ?", user.id);
    }
    log_action(sql, actor, "edit user", fmt::format("{}: {}, {}", user.username, new_name, name_of(type)));
}

}  // namespace judge::site
