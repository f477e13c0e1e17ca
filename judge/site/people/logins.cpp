#include "judge/site/people/logins.hpp"

#include <fmt/format.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/authenticator.hpp"
#include "judge/site/people/groups.hpp"
#include "judge/site/people/users.hpp"

namespace judge::site {
namespace {

// A password may have been reset while it was being checked.
void require_unchanged(const Sql& sql, const User& user) {
    if (find_user(sql, user.id) != user) {
        contest::refuse_password();
    }
}

// Returns the group whose code was given, if one was.
std::optional<UserGroup> check_registration(const Sql& sql, const RegistrationRequest& request) {
    const SiteSettings settings = settings_of(sql);
    if (settings.registration == Registration::off) {
        throw RequestError(ErrorKind::forbidden, "this site has no registration",
                           "Ask a teacher or an admin for an account.");
    }
    const std::string code = name_key(request.code);
    std::optional<UserGroup> group = group_with_code(sql, code);
    const bool is_known = group || (!settings.code.empty() && same_secret(code, name_key(settings.code)));
    if (!is_known && (settings.registration == Registration::code || !code.empty())) {
        refuse_code();
    }
    if (user_named(sql, checked_site_username(request.login.username))) {
        throw RequestError(ErrorKind::conflict,
                           fmt::format("the username \"{}\" is taken", request.login.username),
                           "Choose another, or log in if it is yours.");
    }
    return group;
}

}  // namespace

User Logins::check(const Login& login) {
    User user = site_.read([&](const Sql& sql) { return user_named(sql, login.username).value_or(User()); });
    passwords_.check({.name = name_key(login.username),
                      .password = login.password,
                      .address = login.address,
                      .time = site_.now()},
                     user.password_hash);
    if (user.type == UserType::blocked) {
        throw RequestError(ErrorKind::unknown_user, "this account is blocked", "Ask an admin.");
    }
    return user;
}

bool Logins::remembers(std::string_view username, std::string_view password) {
    return passwords_.remembers(name_key(username), password);
}

std::string Logins::start_session(const User& user) {
    std::string secret = random_token();
    site_.write([&](const Sql& sql) {
        require_unchanged(sql, user);
        sql.run("INSERT INTO sessions VALUES (?, ?, ?)", sha256(secret), user.id,
                Time(sql.now + contest::session_length));
        sql.run(
            "DELETE FROM sessions WHERE id IN "
            "(SELECT id FROM sessions WHERE user_id = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            user.id, contest::most_sessions);
    });
    return secret;
}

void Logins::end_session(std::string_view secret) {
    if (!user_in_session(secret).id.empty()) {
        site_.write([&](const Sql& sql) { sql.run("DELETE FROM sessions WHERE id = ?", sha256(secret)); });
    }
}

User Logins::user_in_session(std::string_view secret) {
    if (secret.empty()) {
        return {};
    }
    return site_.read([&](const Sql& sql) {
        return sql
            .first(user_in,
                   "SELECT users.* FROM sessions JOIN users ON users.id = user_id "
                   "WHERE sessions.id = ? AND expires_ms > ? AND type != ?",
                   sha256(secret), sql.now, UserType::blocked)
            .value_or(User());
    });
}

void Logins::count_registration(const std::string& address) {
    const Time now = site_.now();
    const std::scoped_lock lock(mutex_);
    std::erase_if(registrations_, [&](const auto& it) { return now - it.second >= registration_window; });
    if (registrations_.count(address) >= most_registrations) {
        throw RequestError(ErrorKind::too_fast,
                           fmt::format("{} accounts have been registered from this address within {} minutes",
                                       most_registrations, registration_window.count()),
                           "Wait a few minutes, or ask a teacher for an account.");
    }
    registrations_.emplace(address, now);
}

User Logins::register_user(const RegistrationRequest& request) {
    // Mistakes are found before anything is hashed or counted, so that they use up nobody's turn.
    site_.read([&](const Sql& sql) { return check_registration(sql, request); });
    contest::require_long_password(request.login.password);
    User user{.username = request.login.username,
              .name = trimmed(request.name).empty() ? "" : contest::checked_name(request.name, "the name"),
              .type = UserType::user,
              .has_registered = true};
    count_registration(request.login.address);
    user.password_hash = hash_password(request.login.password);
    site_.write([&](const Sql& sql) {
        const std::optional<UserGroup> group = check_registration(sql, request);
        user = insert_user(sql, user);
        if (group) {
            join_group(sql, user, group->code);
        }
    });
    return user;
}

User Logins::change_password(const Login& present, std::string_view new_password) {
    contest::require_long_password(new_password);
    User user = check(present);
    const std::string hash = hash_password(new_password);
    site_.write([&](const Sql& sql) {
        require_unchanged(sql, user);
        store_password(sql, user.id, hash);
    });
    user.password_hash = hash;
    return user;
}

}  // namespace judge::site
