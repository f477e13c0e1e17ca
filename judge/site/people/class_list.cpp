#include "judge/site/people/class_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/state/folding.hpp"
#include "judge/site/access.hpp"
#include "judge/site/people/groups.hpp"
#include "judge/site/people/users.hpp"

namespace judge::site {
namespace {

// "ada.king", or "ada.king2" if that is taken.
std::string made_up_username(const Sql& sql, const std::string& name) {
    std::string plain = contest::folded(name);
    std::erase_if(plain, [](unsigned char letter) {
        return letter >= 0x80 || (std::isalnum(letter) == 0 && letter != ' ');
    });
    const std::vector<std::string> words = split(plain.substr(0, 24), " ");
    const std::string stem = words.empty() ? "pupil" : fmt::to_string(fmt::join(words, "."));
    return free_username(sql, stem);
}

class ClassImporter {
public:
    ClassImporter(const Sql& sql, const User& actor, const contest::Roster& roster)
        : sql_(sql), actor_(actor) {
        for (const UserGroup& group : managed_groups(sql, actor)) {
            for (const User& member : members_of(sql, group.id)) {
                pupils_.emplace(name_key(member.name), member);
            }
        }
        for (const contest::RosterRow& row : roster.rows) {
            if (const std::optional<User> user =
                    row.has_own_username() ? user_named(sql, row.username) : std::nullopt) {
                named_by_username_.insert(user->id);
            }
        }
    }

    void add(const contest::RosterRow& row, const std::string& group_name, const Password& password) {
        const std::string name = contest::checked_name(row.name, "the name");
        const Number group_id = group_named(row.group.empty() ? group_name : row.group);
        std::optional<User> user =
            row.has_own_username() ? user_meant(row, group_id) : namesake_in(group_id, name);
        PasswordReset reset = PasswordReset::by_owner;
        if (user) {
            reset = reset_passed_on(sql_, actor_, *user);
            imported.known_users.push_back(*user);
        } else {
            if (!row.password.empty()) {
                contest::require_long_password(row.password);
            }
            user = insert_user(
                sql_, {.username = row.has_own_username() ? row.username : made_up_username(sql_, name),
                       .name = name,
                       .type = UserType::user,
                       .password_hash = password.hash});
            if (const auto other = pupils_.find(name_key(name)); other != pupils_.end()) {
                imported.namesakes.emplace_back(*user, other->second);
            }
            imported.new_accounts.push_back(credentials_of(*user, password));
        }
        put_in_group(sql_, group_id, user->id, reset);
        for (const std::string& other : row.more_groups) {
            put_in_group(sql_, group_named(other), user->id, reset);
        }
    }

    ImportedClass imported;

private:
    Number group_named(const std::string& name) {
        const auto [place, is_new] = group_ids_.try_emplace(name_key(name));
        if (is_new) {
            place->second = own_group_named(sql_, actor_, name).id;
            imported.group_ids.push_back(place->second);
            for (const User& member : members_of(sql_, place->second)) {
                if (!named_by_username_.contains(member.id)) {
                    unmatched_.emplace(std::pair(place->second, name_key(member.name)), member);
                }
            }
        }
        return place->second;
    }

    // Another class may have given the same username to someone else.
    std::optional<User> user_meant(const contest::RosterRow& row, Number group_id) const {
        std::optional<User> user = user_named(sql_, row.username);
        if (user && contest::folded(user->name) != contest::folded(row.name) &&
            std::ranges::count(groups_with_member(sql_, user->id), group_id, &UserGroup::id) == 0) {
            throw RequestError(
                ErrorKind::conflict,
                fmt::format("the username \"{}\" belongs to {}", row.username, user->name),
                "If that is the same person, write their name so. If not, give another username.");
        }
        return user;
    }

    // Each member is given to one row at most, since a class may have two of one name.
    std::optional<User> namesake_in(Number group_id, const std::string& name) {
        auto match = unmatched_.extract({group_id, name_key(name)});
        return match ? std::optional(std::move(match.mapped())) : std::nullopt;
    }

    const Sql& sql_;
    const User& actor_;
    std::set<std::string> named_by_username_;
    std::map<std::string, User> pupils_;  // before the import, by name
    std::map<std::string, Number> group_ids_;
    std::multimap<std::pair<Number, std::string>, User> unmatched_;
};

}  // namespace

ImportedClass import_class_list(Site& site, const User& actor, contest::Roster roster,
                                const std::string& group_name) {
    require_teacher(actor);
    // Canvas has this row under the headings of its gradebook.
    std::erase_if(roster.rows, [](const contest::RosterRow& row) { return row.name == "Points Possible"; });
    std::vector<std::string> given;
    for (const contest::RosterRow& row : roster.rows) {
        if (row.group.empty() && trimmed(group_name).empty()) {
            contest::refuse_roster(row.number, "it names no group", "Give the group's name beside the file.");
        }
        given.push_back(row.password);
    }
    const std::vector<Password> passwords = contest::make_passwords(given);
    ImportedClass imported;
    site.write([&](const Sql& sql) {
        ClassImporter importer(sql, actor, roster);
        for (std::size_t index = 0; const contest::RosterRow& row : roster.rows) {
            try {
                importer.add(row, group_name, passwords[index++]);
            } catch (const RequestError& error) {
                contest::refuse_roster(row.number, error.diagnostic().message, error.diagnostic().hint);
            }
        }
        imported = std::move(importer.imported);
        log_action(sql, actor, "import roster",
                   fmt::format("{}, of which {} new", counted(roster.rows.size(), "row"),
                               imported.new_accounts.size()));
    });
    return imported;
}

}  // namespace judge::site
