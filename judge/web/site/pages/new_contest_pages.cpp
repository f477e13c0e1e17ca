#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/site/access.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/site/contests/founding.hpp"
#include "judge/site/people/groups.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/site/pages/site_pages.hpp"

namespace judge::web::site_pages {
namespace {

contest::Settings settings_of_kind(const std::string& kind) {
    contest::Settings settings{.upsolving = true, .printed_pages = 0};
    if (contest::place_among(std::array{"contest", "homework"}, kind, "kind of contest") == 1) {
        settings.scored = true;
        settings.visibility = contest::Visibility::members;
        settings.private_results = true;
    }
    return settings;
}

contest::Schedule requested_schedule(const SiteRequest& call) {
    const std::optional<Time> start = call.time("start_time");
    const std::optional<Time> end = call.time("end_time");
    const std::optional<Millis> duration = call.span("duration");
    if (duration.has_value() == end.has_value() || (end && (!start || *end <= *start))) {
        throw RequestError(ErrorKind::invalid,
                           "the contest needs either a duration, or a start and a later end",
                           "Give one of the two. A duration is written like 2:00:00 or 7d.");
    }
    return {.start = start, .duration = end && start ? *end - *start : duration.value_or(Millis(0))};
}

Response created(const SiteRequest& call, site::ContestPlan plan) {
    plan.settings.id = trimmed(call.text("id"));
    plan.settings.name = call.text("name");
    const contest::Number group_id = contest::number_in(call.text("group_id"));
    if (group_id != 0) {
        call.read([&](const site::Sql& sql) { return site::managed_group(sql, call.user, group_id); });
        plan.settings.visibility = contest::Visibility::members;
    }
    const std::string id = site::create_contest(call.services.site, call.user, std::move(plan));
    if (group_id != 0) {
        call.write([&](const site::Sql& sql) { site::give_contest_to_group(sql, call.user, id, group_id); });
    }
    call.services.contests.open(id)->follow_groups();
    return go_to_address(call, "/manage/" + id + "?done=created");
}

}  // namespace

Json group_choices(const SiteRequest& call) {
    std::vector<std::pair<std::string, std::string>> labelled;
    for (const site::UserGroup& it :
         call.read([&](const site::Sql& sql) { return site::managed_groups(sql, call.user); })) {
        labelled.emplace_back(std::to_string(it.id), it.name);
    }
    return choices_part(labelled, call.text("group_id"));
}

Response managed_contests(const SiteRequest& call) {
    const std::vector<site::ListedContest> contests =
        call.read([&](const site::Sql& sql) { return site::managed_contests(sql, call.user); });
    const Pager pager(call, contests.size());
    Json rows = Json::array();
    for (std::size_t place = pager.first; place < pager.end; ++place) {
        rows.push_back(contest_row(contests[place], call.services.site.now()));
        rows.back()["address"] = "/manage/" + contests[place].id();
    }
    return site_page_reply(call, "site/manage_list", "Manage",
                           {{"contests", rows}, {"pager", pager.part({})}, {"groups", group_choices(call)}});
}

Response create_contest(const SiteRequest& call) {
    site::ContestPlan plan{.settings = settings_of_kind(call.has("kind") ? call.text("kind") : "contest")};
    plan.settings.schedule = requested_schedule(call);
    return created(call, std::move(plan));
}

Response copy_contest(const SiteRequest& call) {
    const std::string id = call.read([&](const site::Sql& sql) {
        return site::managed_contest(sql, call.user, call.path("contest")).id();
    });
    const std::optional<Time> start = call.time("start_time");
    return created(call, call.services.contests.open(id)->contest().read({}, [&](const contest::View& view) {
        return site::copy_of(view.state, start);
    }));
}

}  // namespace judge::web::site_pages
