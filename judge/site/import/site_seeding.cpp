#include "judge/site/import/site_seeding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/contest/import/listed_passwords.hpp"
#include "judge/site/library/library.hpp"
#include "judge/site/people/users.hpp"

namespace judge::site {
namespace {

bool seed_differs(const Sql& sql, const std::string& id, const std::string& content) {
    const std::string digest = sha256(content);
    if (stored_seed(sql, id) == digest) {
        return false;
    }
    store_seed(sql, id, digest);
    return true;
}

// Key by key, so that editing one leaves what an admin did to the others.
void seed_settings(const Sql& sql, const SiteSettings& defined) {
    SiteSettings settings = settings_of(sql);
    bool has_changed = false;
    const auto take = [&](const char* key, auto SiteSettings::* member, const std::string& text) {
        if (seed_differs(sql, std::string("settings/") + key, text)) {
            settings.*member = defined.*member;
            has_changed = true;
        }
    };
    take("name", &SiteSettings::name, defined.name);
    take("registration", &SiteSettings::registration, name_of(defined.registration));
    take("code", &SiteSettings::code, defined.code);
    take("archive", &SiteSettings::archive_needs_login, fmt::to_string(defined.archive_needs_login));
    if (has_changed) {
        put_site_settings(sql, the_site(), settings);
    }
}

contest::PasswordChanges changed_passwords(Site& site, const std::vector<DefinedUser>& users) {
    std::vector<contest::ListedPassword> listed;
    listed.reserve(users.size());
    for (const auto& [user, password] : users) {
        listed.push_back({.account_id = name_key(user.username), .text = password});
    }
    return contest::password_changes(listed, [&](const std::string& id) {
        return site.read([&](const Sql& sql) { return stored_seed(sql, id); });
    });
}

void seed_user(const Sql& sql, const User& defined, const std::optional<Password>& password) {
    const std::string key = name_key(defined.username);
    const std::optional<User> known = user_named(sql, defined.username);
    if (known && stored_seed(sql, "user/" + key).empty()) {
        spdlog::warn("accounts.yaml takes over the account {}, which gets a new password", known->username);
    }
    const std::string id = known ? known->id : insert_user(sql, defined).id;
    if (seed_differs(sql, "user/" + key, fmt::format("{}\n{}", defined.name, name_of(defined.type)))) {
        sql.run("UPDATE users SET name = ?, type = ?, has_registered = 0 WHERE id = ?", defined.name,
                defined.type, id);
    }
    if (password) {
        store_password(sql, id, password->hash);
        store_seed(sql, contest::password_seed(key), password->hash);
    }
}

// They stay, since contests name them.
void block_unlisted_users(const Sql& sql, const std::vector<DefinedUser>& users) {
    std::set<std::string> listed;
    for (const DefinedUser& it : users) {
        listed.insert(name_key(it.user.username));
    }
    for (const std::string& key :
         sql.all(first_text, "SELECT substr(id, 6) FROM seeds WHERE id GLOB 'user/*'")) {
        if (!listed.contains(key)) {
            sql.run("UPDATE users SET type = ? WHERE name_key = ?", UserType::blocked, key);
            sql.run("DELETE FROM seeds WHERE id IN (?, ?)", "user/" + key, contest::password_seed(key));
            log_action(sql, the_site(), "block user", key + ", who is no longer in accounts.yaml");
        }
    }
}

// Nobody could run the site without one.
std::optional<contest::Credentials> add_missing_admin(const Sql& sql) {
    if (sql.any("SELECT 1 FROM users WHERE type = ?", UserType::admin)) {
        return std::nullopt;
    }
    return add_user(sql, the_site(), {.username = free_username(sql, "admin"), .type = UserType::admin},
                    generate_password());
}

}  // namespace

std::string stored_seed(const Sql& sql, const std::string& id) {
    return sql.first(first_text, "SELECT digest FROM seeds WHERE id = ?", id).value_or("");
}

void store_seed(const Sql& sql, const std::string& id, const std::string& digest) {
    sql.run("INSERT OR REPLACE INTO seeds VALUES (?, ?)", id, digest);
}

std::vector<contest::Credentials> seed_settings_and_users(Site& site, const SiteDefinition& definition) {
    const contest::PasswordChanges passwords = changed_passwords(site, definition.users);
    std::vector<contest::Credentials> generated;
    site.write([&](const Sql& sql) {
        seed_settings(sql, definition.settings);
        for (const auto& [user, given] : definition.users) {
            const auto changed = passwords.by_account.find(name_key(user.username));
            const auto password =
                changed != passwords.by_account.end() ? std::optional(changed->second) : std::nullopt;
            seed_user(sql, user, password);
            if (password && given.empty()) {
                generated.push_back(credentials_of(user, *password));
            }
        }
        if (!passwords.hash_of_all.empty()) {
            store_seed(sql, contest::all_passwords_seed, passwords.hash_of_all);
            block_unlisted_users(sql, definition.users);
        }
        if (const std::optional<contest::Credentials> admin = add_missing_admin(sql)) {
            generated.insert(generated.begin(), *admin);
        }
    });
    return generated;
}

void seed_problem(Site& site, const contest::Defined<DefinedProblem>& problem) {
    const DefinedProblem& it = problem.item;
    const auto text_of = [](std::optional<bool> flag) { return flag ? fmt::to_string(*flag) : ""; };
    site.write([&](const Sql& sql) {
        std::optional<LibraryProblem> stored = find_problem(sql, it.id);
        if (!stored) {
            contest::refuse_at(problem.place, fmt::format("the library has no problem \"{}\"", it.id),
                               "Put its package into problems/, or mend the id.");
        }
        if (seed_differs(sql, "problem/" + it.id,
                         fmt::format("{} {} {}", text_of(it.is_published), text_of(it.is_shared),
                                     it.tags.value_or(std::vector<std::string>())))) {
            stored->is_published = it.is_published.value_or(stored->is_published);
            stored->is_shared = it.is_shared.value_or(stored->is_shared);
            stored->tags = it.tags.value_or(stored->tags);
            edit_library_problem(sql, the_site(), *stored);
        }
    });
}

void link_accounts(Site& site, const contest::Contest* stored, contest::Definition& definition) {
    definition.needs_admin = false;
    for (auto& [account, place] : definition.accounts) {
        const std::string& username = account.username;
        const std::string& id = account.id;
        const std::optional<User> user = site.read([&](const Sql& sql) { return user_named(sql, username); });
        if (!user) {
            continue;
        }
        // Whichever it has been, it stays.
        const std::optional<bool> was_linked =
            stored == nullptr ? std::nullopt : stored->read({}, [&](const contest::View& view) {
                const contest::Account* known = view.state.accounts.find(id);
                return known != nullptr ? std::optional(known->user_id == user->id) : std::nullopt;
            });
        const std::string& password = account.password;
        const auto is_theirs = [&] {
            return password.empty() ? !user->has_registered : is_password(user->password_hash, password);
        };
        if (was_linked ? *was_linked : is_theirs()) {
            account.user_id = user->id;
            account.name = account.name.empty() ? user->name : account.name;
        }
    }
}

}  // namespace judge::site
