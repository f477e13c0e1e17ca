#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "judge/contest/import/roster.hpp"
#include "judge/site/access.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/site/people/class_list.hpp"
#include "judge/site/people/groups.hpp"
#include "judge/web/pages/organiser/public_address.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/site/pages/site_pages.hpp"

namespace judge::web::site_pages {
namespace {

Response group_saved(const SiteRequest& call, contest::Number id) {
    call.services.contests.follow_group(id);
    return go_to_address(call, fmt::format("/groups/{}?done=saved", id));
}

std::vector<std::string> import_notes(const contest::Roster& roster, const site::ImportedClass& imported) {
    std::vector<std::string> notes;
    const auto note = [&](const char* start, const std::vector<std::string>& items, const char* end) {
        if (!items.empty()) {
            notes.push_back(fmt::format("{}: {}.{}", start, fmt::join(items, ", "), end));
        }
    };
    std::vector<std::string> known;
    known.reserve(imported.known_users.size());
    for (const site::User& it : imported.known_users) {
        known.push_back(fmt::format("{} ({})", it.name, it.username));
    }
    std::vector<std::string> alike;
    alike.reserve(imported.namesakes.size());
    for (const auto& [made, other] : imported.namesakes) {
        alike.push_back(fmt::format("{} ({} and {})", made.name, made.username, other.username));
    }
    note("These had an account already, and keep their passwords", known, "");
    note("These got a new account, though another of your groups has the same name", alike,
         " If it is one person, take the new account out of the group, and add the other by its username.");
    note("These columns were not read", roster.unused_columns, "");
    return notes;
}

}  // namespace

Response groups(const SiteRequest& call) {
    const std::vector<site::UserGroup> all =
        call.read([&](const site::Sql& sql) { return site::managed_groups(sql, call.user); });
    const Pager pager(call, all.size());
    Json rows = Json::array();
    for (const site::UserGroup& it : std::span(all).subspan(pager.first, pager.end - pager.first)) {
        rows.push_back({{"id", it.id}, {"name", it.name}, {"size", it.size}});
    }
    return site_page_reply(call, "site/groups", "Groups", {{"groups", rows}, {"pager", pager.part({})}});
}

Response create_group(const SiteRequest& call) {
    contest::Number id = 0;
    call.write(
        [&](const site::Sql& sql) { id = site::own_group_named(sql, call.user, call.text("name")).id; });
    return group_saved(call, id);
}

Response import_roster(const SiteRequest& call) {
    const contest::Roster roster = contest::read_roster_in(call.text("encoding"), call.upload());
    const site::ImportedClass imported =
        site::import_class_list(call.services.site, call.user, roster, call.text("group"));
    for (const contest::Number id : imported.group_ids) {
        call.services.contests.follow_group(id);
    }
    return slips(call, imported.new_accounts, "/groups", import_notes(roster, imported));
}

Response group(const SiteRequest& call) {
    Json data = call.read([&](const site::Sql& sql) {
        const site::UserGroup managed = site::managed_group(sql, call.user, call.number());
        const std::vector<site::User> members = site::members_of(sql, managed.id);
        const Pager pager(call, members.size());
        Json rows = Json::array();
        for (const site::User& it : std::span(members).subspan(pager.first, pager.end - pager.first)) {
            rows.push_back({{"user_id", it.id},
                            {"username", it.username},
                            {"member", it.name},
                            {"may_reset", site::may_reset_password(sql, call.user, it)}});
        }
        Json contests = Json::array();
        for (const site::ListedContest& listed :
             site::managed_contests_of_group(sql, call.user, managed.id)) {
            contests.push_back(contest_row(listed, sql.now));
        }
        return Json{{"group_id", managed.id},
                    {"group", managed.name},
                    {"code", managed.code},
                    {"members", rows},
                    {"pager", pager.part({})},
                    {"contests", contests},
                    {"has_contests", !contests.empty()},
                    {"may_register", site::settings_of(sql).registration != site::Registration::off}};
    });
    data["origin"] = public_address(call).url;
    const std::string title = data["group"];
    return site_page_reply(call, "site/group", title, std::move(data));
}

Response remove_group(const SiteRequest& call) {
    call.write([&](const site::Sql& sql) { site::remove_group(sql, call.user, call.number()); });
    return go_to_address(call, "/groups?done=saved");
}

Response renew_code(const SiteRequest& call) {
    call.write(
        [&](const site::Sql& sql) { site::renew_code(sql, call.user, call.number(), !call.flag("remove")); });
    return go_to_address(call, fmt::format("/groups/{}?done=saved", call.number()));
}

Response add_to_group(const SiteRequest& call) {
    call.write([&](const site::Sql& sql) {
        site::add_to_group(sql, call.user, call.number(), call.text("usernames"));
    });
    return group_saved(call, call.number());
}

Response remove_from_group(const SiteRequest& call) {
    call.write([&](const site::Sql& sql) {
        site::remove_from_group(sql, call.user, call.number(), call.path("user"));
    });
    return group_saved(call, call.number());
}

}  // namespace judge::web::site_pages
