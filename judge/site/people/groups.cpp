#include "judge/site/people/groups.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/contest/state/folding.hpp"
#include "judge/site/access.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/site/people/users.hpp"

namespace judge::site {
namespace {

template <typename... Values>
std::vector<UserGroup> groups_where(const Sql& sql, const std::string& condition, const Values&... values) {
    const auto read = [](Row row) {
        return UserGroup{.id = value_in<Number>(row, "id"),
                         .name = text_in(row, "name"),
                         .owner_id = text_in(row, "owner_id"),
                         .code = text_in(row, "code"),
                         .size = value_in<Number>(row, "size")};
    };
    return sql.all(read,
                   "SELECT *, (SELECT count(*) FROM group_members WHERE group_id = groups.id) AS size FROM "
                   "groups WHERE " +
                       condition + " ORDER BY name COLLATE NOCASE, id",
                   values...);
}

void note_change_of_members(const Sql& sql, Number group_id) {
    for (const std::string& contest_id : contests_of_group(sql, group_id)) {
        set_stale(sql, contest_id, true);
    }
}

}  // namespace

std::vector<UserGroup> managed_groups(const Sql& sql, const User& user) {
    std::vector<UserGroup> groups = groups_where(sql, "TRUE");
    std::erase_if(groups, [&](const UserGroup& it) { return !manages(user, it); });
    return groups;
}

std::vector<UserGroup> groups_with_member(const Sql& sql, const std::string& user_id) {
    return groups_where(sql, "id IN (SELECT group_id FROM group_members WHERE user_id = ?)", user_id);
}

std::vector<UserGroup> groups_of_contest(const Sql& sql, const std::string& contest_id) {
    return groups_where(sql, "id IN (SELECT group_id FROM contest_groups WHERE contest_id = ?)", contest_id);
}

UserGroup managed_group(const Sql& sql, const User& user, Number id) {
    const std::vector<UserGroup> found = groups_where(sql, "id = ?", id);
    if (found.empty() || !manages(user, found.front())) {
        contest::refuse_missing("group", std::to_string(id));
    }
    return found.front();
}

std::optional<UserGroup> group_with_code(const Sql& sql, const std::string& code) {
    const std::vector<UserGroup> found = groups_where(sql, "code = ? AND code != ''", name_key(code));
    return found.empty() ? std::nullopt : std::optional(found.front());
}

void refuse_code() {
    throw RequestError(ErrorKind::forbidden, "this code is not known here",
                       "Check it, or ask for the present one.");
}

std::vector<User> members_of(const Sql& sql, Number group_id) {
    std::vector<User> members =
        sql.all(user_in,
                "SELECT users.* FROM group_members JOIN users ON id = user_id WHERE group_id = ? "
                "ORDER BY name_key",
                group_id);
    std::ranges::stable_sort(members, {}, [](const User& it) { return contest::folded(it.name); });
    return members;
}

std::vector<contest::Member> members_for_contest(const Sql& sql, const std::string& contest_id) {
    const auto read = [](Row row) {
        return contest::Member{.user_id = text_in(row, "id"),
                               .username = text_in(row, "username"),
                               .name = text_in(row, "name")};
    };
    return sql.all(read,
                   "SELECT id, username, name FROM contest_groups JOIN group_members USING (group_id) "
                   "JOIN users ON id = user_id WHERE contest_id = ?",
                   contest_id);
}

std::vector<std::string> contests_of_group(const Sql& sql, Number group_id) {
    return sql.all(first_text,
                   "SELECT id FROM contest_groups JOIN contests ON id = contest_id WHERE group_id = ? "
                   "ORDER BY start_ms NULLS LAST, id",
                   group_id);
}

std::vector<ListedContest> managed_contests_of_group(const Sql& sql, const User& user, Number group_id) {
    std::vector<ListedContest> contests;
    for (const std::string& id : contests_of_group(sql, group_id)) {
        if (std::optional<ListedContest> listed = find_contest(sql, id);
            listed && manages(sql, user, *listed)) {
            contests.push_back(std::move(*listed));
        }
    }
    return contests;
}

UserGroup own_group_named(const Sql& sql, const User& actor, std::string_view name) {
    require_teacher(actor);
    const std::string checked = contest::checked_name(name, "the group's name");
    for (const UserGroup& group : groups_where(sql, "owner_id = ?", actor.id)) {
        if (name_key(group.name) == name_key(checked)) {
            return group;
        }
    }
    sql.run("INSERT INTO groups VALUES (NULL, ?, ?, '')", checked, actor.id);
    UserGroup group{.id = sql.last_id(), .name = checked, .owner_id = actor.id};
    log_action(sql, actor, "add group", checked);
    return group;
}

void remove_group(const Sql& sql, const User& actor, Number id) {
    const UserGroup group = managed_group(sql, actor, id);
    if (const std::vector<std::string> contests = contests_of_group(sql, id); !contests.empty()) {
        throw RequestError(ErrorKind::conflict,
                           fmt::format("the contest {} is for this group", contests.front()),
                           "Take the group out of its contests first.");
    }
    sql.run("DELETE FROM groups WHERE id = ?", id);
    log_action(sql, actor, "remove group", group.name);
}

void renew_code(const Sql& sql, const User& actor, Number id, bool has_code) {
    const UserGroup group = managed_group(sql, actor, id);
    sql.run("UPDATE groups SET code = ? WHERE id = ?", has_code ? generate_password().text : "", id);
    log_action(sql, actor, has_code ? "renew code" : "remove code", group.name);
}

PasswordReset reset_passed_on(const Sql& sql, const User& actor, const User& user) {
    return may_reset_password(sql, actor, user) ? PasswordReset::by_owner : PasswordReset::by_admin_only;
}

void put_in_group(const Sql& sql, Number group_id, const std::string& user_id, PasswordReset reset) {
    sql.run(
        "INSERT INTO group_members VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET owner_may_reset = "
        "max(owner_may_reset, ?3)",
        group_id, user_id, reset == PasswordReset::by_owner);
    note_change_of_members(sql, group_id);
}

void add_to_group(const Sql& sql, const User& actor, Number id, const std::string& usernames) {
    const UserGroup group = managed_group(sql, actor, id);
    for (const User& user : users_named(sql, usernames)) {
        put_in_group(sql, id, user.id, reset_passed_on(sql, actor, user));
        log_action(sql, actor, "add to group", fmt::format("{} to {}", user.username, group.name));
    }
}

void join_group(const Sql& sql, const User& user, const std::string& code) {
    const std::optional<UserGroup> group = group_with_code(sql, code);
    if (!group) {
        refuse_code();
    }
    put_in_group(sql, group->id, user.id, PasswordReset::by_owner);
}

void remove_from_group(const Sql& sql, const User& actor, Number id, const std::string& user_id) {
    const UserGroup group = managed_group(sql, actor, id);
    if (sql.run("DELETE FROM group_members WHERE group_id = ? AND user_id = ?", id, user_id) > 0) {
        note_change_of_members(sql, id);
        log_action(sql, actor, "remove from group",
                   fmt::format("{} from {}", user_with_id(sql, user_id).username, group.name));
    }
}

void give_contest_to_group(const Sql& sql, const User& actor, const std::string& contest_id, Number id) {
    managed_contest(sql, actor, contest_id);
    const UserGroup group = managed_group(sql, actor, id);
    sql.run("INSERT OR IGNORE INTO contest_groups VALUES (?, ?)", contest_id, id);
    set_stale(sql, contest_id, true);
    log_action(sql, actor, "add group to contest", fmt::format("{} to {}", group.name, contest_id));
}

void take_contest_from_group(const Sql& sql, const User& actor, const std::string& contest_id, Number id) {
    managed_contest(sql, actor, contest_id);
    for (const UserGroup& group : groups_of_contest(sql, contest_id)) {
        if (group.id == id) {
            sql.run("DELETE FROM contest_groups WHERE contest_id = ? AND group_id = ?", contest_id, id);
            set_stale(sql, contest_id, true);
            log_action(sql, actor, "remove group from contest",
                       fmt::format("{} from {}", group.name, contest_id));
        }
    }
}

}  // namespace judge::site
