#include "judge/site/access.hpp"

#include <algorithm>

#include "judge/contest/accounts/members.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/site/library/archive.hpp"

namespace judge::site {
namespace {

bool is_owner_or_admin(const User& user, const std::string& owner_id) {
    return user.is_admin() || (user.teaches() && user.id == owner_id);
}

bool may_enter(const User& user, const ListedContest& listed, contest::Visibility visibility,
               bool has_account) {
    return visibility == contest::Visibility::everyone ||
           (!user.id.empty() && (visibility == contest::Visibility::login || has_account ||
                                 is_owner_or_admin(user, listed.owner_id)));
}

// The type of the user's account in each contest that has one.
std::map<std::string, std::string> account_types_of(const Sql& sql, const User& user) {
    const auto read = [](Row row) { return std::pair(text_in(row, "contest_id"), text_in(row, "type")); };
    const auto rows =
        sql.all(read, "SELECT contest_id, type FROM contest_accounts WHERE user_id = ? AND own_username = ''",
                user.id);
    return {rows.begin(), rows.end()};
}

bool manages_with(const User& user, const ListedContest& listed,
                  const std::map<std::string, std::string>& account_types) {
    const auto own = account_types.find(listed.id());
    return is_owner_or_admin(user, listed.owner_id) ||
           (user.teaches() && own != account_types.end() && own->second == "admin");
}

}  // namespace

void require_admin(const User& user) {
    if (!user.is_admin()) {
        throw RequestError(ErrorKind::forbidden, "only an admin may do this", "Log in as an admin.");
    }
}

void require_teacher(const User& user) {
    if (!user.teaches()) {
        throw RequestError(ErrorKind::forbidden, "only a teacher or an admin may do this", "Log in as one.");
    }
}

bool manages(const User& user, const UserGroup& group) {
    return is_owner_or_admin(user, group.owner_id);
}

bool manages(const User& user, const LibraryProblem& problem) {
    return is_owner_or_admin(user, problem.owner_id);
}

bool manages(const Sql& sql, const User& user, const ListedContest& contest) {
    return contest.id() != archive_id && manages_with(user, contest, account_types_of(sql, user));
}

std::vector<ListedContest> visible_contests(const Sql& sql, const User& user) {
    const std::map<std::string, std::string> accounts = account_types_of(sql, user);
    std::vector<ListedContest> contests = listed_contests(sql);
    std::erase_if(contests, [&](const ListedContest& it) {
        return !may_enter(user, it, it.settings.visibility, accounts.contains(it.id()));
    });
    return contests;
}

std::vector<ListedContest> managed_contests(const Sql& sql, const User& user) {
    const std::map<std::string, std::string> accounts = account_types_of(sql, user);
    std::vector<ListedContest> contests = listed_contests(sql);
    std::erase_if(contests, [&](const ListedContest& it) { return !manages_with(user, it, accounts); });
    return contests;
}

std::optional<contest::Viewer> viewer_in(const contest::ContestState& state, const ListedContest& listed,
                                         const User& user) {
    // By the contest's own records, which the site's list only follows.
    if (!may_enter(user, listed, state.settings.visibility, state.account_of_user(user.id) != nullptr)) {
        return std::nullopt;
    }
    if (user.id.empty()) {
        return contest::Viewer();
    }
    contest::Viewer viewer =
        contest::viewer_for(state, {.user_id = user.id, .username = user.username, .name = user.name});
    if (is_owner_or_admin(user, listed.owner_id)) {
        // The archive's schedule and problems are the site's to set.
        viewer.role = listed.id() == archive_id ? contest::Role::judge : contest::Role::admin;
        viewer.team_id.clear();
    }
    return viewer;
}

bool may_use(const User& user, const LibraryProblem& problem, bool is_in_archive) {
    return manages(user, problem) || (user.teaches() && (problem.is_shared || is_in_archive));
}

bool may_reset_password(const Sql& sql, const User& actor, const User& user) {
    if (actor.is_admin()) {
        return true;
    }
    return actor.teaches() && user.type == UserType::user &&
           sql.any(
               "SELECT 1 FROM group_members JOIN groups ON groups.id = group_id "
               "WHERE user_id = ? AND owner_id = ? AND owner_may_reset",
               user.id, actor.id) &&
           !sql.any(
               "SELECT 1 FROM contest_accounts JOIN contests ON contests.id = contest_id "
               "WHERE user_id = ? AND type != 'team' AND owner_id != ?",
               user.id, actor.id);
}

}  // namespace judge::site
