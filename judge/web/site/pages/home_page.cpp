#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/site/access.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/web/api/api_objects.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/site/pages/site_pages.hpp"

namespace judge::web::site_pages {
namespace {

enum class Stage { running, coming, over };

Stage stage_of(const site::ListedContest& listed, Time now) {
    const contest::Phases phases = contest::phases_at(listed.settings, now);
    if (!phases.started) {
        return Stage::coming;
    }
    return phases.ended ? Stage::over : Stage::running;
}

}  // namespace

Json contest_row(const site::ListedContest& listed, Time now) {
    static const std::map<Stage, Json> badges{
        {Stage::running, {{"kind", "good"}, {"mark", "▶"}, {"name", "Running"}}},
        {Stage::coming, {{"kind", "pending"}, {"mark", "…"}, {"name", "To come"}}},
        {Stage::over, {{"kind", "plain"}, {"mark", "■"}, {"name", "Over"}}}};
    const contest::Settings& settings = listed.settings;
    const std::optional<Time> end = contest::end_of(settings.schedule);
    return {{"id", listed.id()},
            {"name", settings.name},
            {"address", base_of_contest(listed.id()) + "/"},
            {"verdict", badges.at(stage_of(listed, now))},
            {"is_archived", listed.is_archived},
            {"is_for_members", settings.visibility == contest::Visibility::members},
            {"start", settings.schedule.start ? moment_part(*settings.schedule.start) : Json()},
            {"end", end ? moment_part(*end) : Json()}};
}

Response home(const SiteRequest& call) {
    const Time now = call.services.site.now();
    const bool shows_archived = call.flag("archived");
    std::vector<site::ListedContest> contests =
        call.read([&](const site::Sql& sql) { return site::visible_contests(sql, call.user); });
    const bool has_archived = std::ranges::any_of(contests, &site::ListedContest::is_archived);
    std::erase_if(contests, [&](const site::ListedContest& it) { return it.is_archived != shows_archived; });
    // What ends or starts next comes first, and of those that are over the latest.
    std::ranges::stable_sort(contests, {}, [&](const site::ListedContest& it) {
        const Stage stage = stage_of(it, now);
        const contest::Schedule& schedule = it.settings.schedule;
        const std::optional<Time> next = stage == Stage::running ? contest::end_of(schedule) : schedule.start;
        return std::pair(stage, stage == Stage::over ? Time() : next.value_or(Time::max()));
    });
    const Pager pager(call, contests.size());
    Json rows = Json::array();
    for (std::size_t place = pager.first; place < pager.end; ++place) {
        rows.push_back(contest_row(contests[place], now));
    }
    Json troubles = Json::array();
    if (call.user.is_admin()) {
        for (const auto& [subject, text] : call.services.contests.troubles()) {
            troubles.push_back({{"subject", subject}, {"text", text}});
        }
    }
    return site_page_reply(
        call, "site/home", "Contests",
        {{"contests", rows},
         {"pager", pager.part(query_of(call, {"archived"}))},
         {"shows_archived", shows_archived},
         {"has_archived", has_archived && !shows_archived},
         {"is_visitor", call.user.id.empty()},
         {"may_register", call.read(site::settings_of).registration != site::Registration::off},
         {"troubles", troubles}});
}

Response contest_list(const SiteRequest& call) {
    return json_reply(call.read([&](const site::Sql& sql) {
               Json list = Json::array();
               if (const std::optional<site::ListedContest> own = site::find_contest(sql, call.guest_of)) {
                   list.push_back(contest_json(own->settings));
                   return list;
               }
               for (const site::ListedContest& listed : site::visible_contests(sql, call.user)) {
                   list.push_back(contest_json(listed.settings));
               }
               return list;
           }))
        .set("Judge-Site", "true");  // so that `judge submit` knows where the pages are
}

}  // namespace judge::web::site_pages
