#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/contest/rules/judging.hpp"
#include "judge/site/access.hpp"
#include "judge/site/library/library.hpp"
#include "judge/site/people/groups.hpp"
#include "judge/site/people/users.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/site/pages/site_pages.hpp"

namespace judge::web::site_pages {
namespace {

// A contest that the user manages, opened for them.
class ManagedContest {
public:
    explicit ManagedContest(const SiteRequest& call)
        : listed(call.read([&](const site::Sql& sql) {
              return site::managed_contest(sql, call.user, call.path("contest"));
          })),
          hosted(call.services.contests.open(listed.id())),
          call_(call) {}

    // As its admin, if its own records still say so.
    Response change(const std::function<void(contest::Transaction&)>& operation, const char* section) const {
        if (listed.is_archived) {
            throw RequestError(ErrorKind::conflict, "this contest is archived, so nothing in it can change",
                               "Bring it back first.");
        }
        const std::optional<contest::Viewer> viewer = hosted->contest().read(
            {}, [&](const contest::View& view) { return site::viewer_in(view.state, listed, call_.user); });
        hosted->contest().write(viewer.value_or(contest::Viewer()), operation);
        return saved(section);
    }

    Response saved(const char* section) const {
        return go_to_address(call_, "/manage/" + listed.id() + "?done=saved#" + section);
    }

    const site::ListedContest listed;
    const std::shared_ptr<HostedContest> hosted;

private:
    const SiteRequest& call_;
};

// The other contests that show the problem to those who can see them, as far as the user can.
Json exposures_of(const site::LibraryEntry& entry, const std::map<std::string, std::string>& started) {
    Json names = Json::array();
    for (const site::ProblemUse& use : entry.uses) {
        if (started.contains(use.contest_id) && names.size() < 5) {
            names.push_back(started.at(use.contest_id));
        }
    }
    return names;
}

Json problems_part(const SiteRequest& call, const ManagedContest& managed) {
    std::map<std::string, std::string> started;
    const std::vector<site::LibraryEntry> library = call.read([&](const site::Sql& sql) {
        for (const site::ListedContest& other : site::visible_contests(sql, call.user)) {
            if (other.id() != managed.listed.id() && contest::phases_at(other.settings, sql.now).started) {
                started.emplace(other.id(), other.settings.name);
            }
        }
        return site::usable_problems(sql, call.user);
    });
    const auto problems = managed.hosted->contest().read(
        contest::the_server(), [](const contest::View& view) { return view.problems(); });
    Json rows = Json::array();
    for (const contest::ContestProblem& problem : problems) {
        const auto entry = std::ranges::find(library, problem.id, &site::LibraryEntry::id);
        const bool is_known = entry != library.end();
        const Json shown_in = is_known ? exposures_of(*entry, started) : Json::array();
        rows.push_back({{"id", problem.id},
                        {"label", problem.label},
                        {"rgb", problem.rgb},
                        {"name", problem.title()},
                        {"has_other_version", is_known && entry->hash != problem.package.hash},
                        {"is_shown_elsewhere", !shown_in.empty()},
                        {"shown_in", shown_in}});
    }
    std::vector<std::pair<std::string, std::string>> offered;
    for (const site::LibraryEntry& entry : library) {
        if (std::ranges::count(problems, entry.id, &contest::ContestProblem::id) == 0) {
            offered.emplace_back(entry.id, entry.name + " (" + entry.id + ")");
        }
    }
    std::ranges::sort(offered, {}, &std::pair<std::string, std::string>::second);
    return {{"problems", rows}, {"offered", choices_part(offered, {})}, {"has_offered", !offered.empty()}};
}

Json members_part(const SiteRequest& call, const ManagedContest& managed) {
    return managed.hosted->contest().read({}, [&](const contest::View& view) {
        std::vector<const contest::Account*> accounts;
        for (const contest::Account& it : view.state.accounts.all()) {
            if (!it.user_id.empty()) {
                accounts.push_back(&it);
            }
        }
        std::ranges::sort(accounts, {}, [](const contest::Account* it) {
            return std::tuple(it->type == "team", it->is_from_group, std::string_view(it->name));
        });
        const Pager pager(call, accounts.size());
        Json rows = Json::array();
        for (const contest::Account* it : std::span(accounts).subspan(pager.first, pager.end - pager.first)) {
            const contest::Team* team = view.state.teams.find(it->team_id);
            const std::string own_role = it->type == "team" ? "takes part" : it->type;
            rows.push_back(
                {{"user_id", it->user_id},
                 {"username", it->username},
                 {"name", it->name},
                 {"role", team != nullptr && team->id != it->id ? "in the team " + team->name : own_role},
                 {"is_from_group", it->is_from_group}});
        }
        return Json{{"members", rows}, {"has_members", !rows.empty()}, {"pager", pager.part({})}};
    });
}

}  // namespace

Response managed_contest(const SiteRequest& call) {
    const ManagedContest managed(call);
    Json data = contest_row(managed.listed, call.services.site.now());
    data.update(problems_part(call, managed));
    data.update(members_part(call, managed));
    data["is_running"] = contest::phases_at(managed.listed.settings, call.services.site.now()).is_running();
    data["contest_id"] = managed.listed.id();
    data["group_choices"] = group_choices(call);
    data["has_group_choices"] = !data["group_choices"].empty();
    data["is_login_only"] = managed.listed.settings.visibility == contest::Visibility::login;
    data["groups"] = Json::array();
    call.read([&](const site::Sql& sql) {
        for (const site::UserGroup& it : site::groups_of_contest(sql, managed.listed.id())) {
            data["groups"].push_back({{"group_id", it.id}, {"group", it.name}, {"size", it.size}});
        }
        data["owner"] = site::find_user(sql, managed.listed.owner_id).value_or(site::User()).username;
    });
    return site_page_reply(call, "site/manage", managed.listed.settings.name, std::move(data));
}

Response archive_contest(const SiteRequest& call) {
    const ManagedContest managed(call);
    const bool is_archived = call.flag("archived");
    const Time now = call.services.site.now();
    if (is_archived && managed.hosted->contest().read({}, [&](const contest::View& view) {
            return view.phases.started && contest::last_end_of(view.state) > now;
        })) {
        throw RequestError(ErrorKind::conflict, "the contest is running, at least for one team",
                           "End it first, on its page Contest, or wait for any extra time to pass.");
    }
    call.write(
        [&](const site::Sql& sql) { site::set_archived(sql, call.user, managed.listed.id(), is_archived); });
    call.services.contests.update_archive();
    return managed.saved("main");
}

Response set_owner(const SiteRequest& call) {
    const ManagedContest managed(call);
    call.write([&](const site::Sql& sql) {
        site::set_owner(sql, call.user, managed.listed.id(), call.text("username"));
    });
    return managed.saved("main");
}

Response add_problem(const SiteRequest& call) {
    const ManagedContest managed(call);
    const site::LibraryEntry entry = call.read([&](const site::Sql& sql) {
        return site::usable_problem(sql, call.user, call.required("problem_id"));
    });
    const contest::PackageRequest request{.problem_id = entry.id,
                                          .label = call.text("label"),
                                          .opens = call.time("opens"),
                                          .package = call.server.packages.facts(entry.id, entry.hash)};
    return managed.change(
        [&](contest::Transaction& transaction) { contest::put_package(transaction, request); }, "problems");
}

Response add_contest_group(const SiteRequest& call) {
    const ManagedContest managed(call);
    call.write([&](const site::Sql& sql) {
        site::give_contest_to_group(sql, call.user, managed.listed.id(),
                                    contest::number_in(call.required("group_id")));
    });
    managed.hosted->follow_groups();
    return managed.saved("members");
}

Response remove_contest_group(const SiteRequest& call) {
    const ManagedContest managed(call);
    call.write([&](const site::Sql& sql) {
        site::take_contest_from_group(sql, call.user, managed.listed.id(), call.number());
    });
    managed.hosted->follow_groups();
    return managed.saved("members");
}

Response add_members(const SiteRequest& call) {
    const ManagedContest managed(call);
    contest::MemberRequest request{.type = call.has("type") ? call.text("type") : "team",
                                   .team_name = call.text("team")};
    for (const site::User& it :
         call.read([&](const site::Sql& sql) { return site::users_named(sql, call.text("usernames")); })) {
        request.members.push_back({.user_id = it.id, .username = it.username, .name = it.name});
    }
    return managed.change(
        [&](contest::Transaction& transaction) { contest::add_members(transaction, request); }, "members");
}

Response remove_member(const SiteRequest& call) {
    const ManagedContest managed(call);
    Response response = managed.change(
        [&](contest::Transaction& transaction) { contest::remove_member(transaction, call.path("user")); },
        "members");
    // Someone who is in one of its groups is then a team of one again.
    managed.hosted->follow_groups();
    return response;
}

}  // namespace judge::web::site_pages
