#include <nlohmann/json.hpp>

#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/handlers/homework/homework_handlers.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

Json rules_form_part(const contest::Settings& settings) {
    Json part = rules_json(settings);
    part["seen"] = seen_part(facts_in(part));
    part["visibilities"] = choices_part(
        {{"public", "Everyone"}, {"login", "Those who are logged in"}, {"members", "Its members"}},
        part["visibility"]);
    part["is_private"] = settings.private_results;
    part["scored"] = settings.scored;
    return part;
}

}  // namespace

Response contest_page(const RequestContext& call) {
    const Json log = handlers::audit_log(call);
    const Pager pager(call, log.size());
    Json entries = Json::array();
    for (std::size_t place = pager.first; place < pager.end; ++place) {
        Json entry = log[log.size() - 1 - place];
        entry["moment"] = moment_part(entry["time"].get<std::string>());
        entries.push_back(std::move(entry));
    }
    Json data = call.read([](const contest::View& view) {
        const contest::Settings& settings = view.state.settings;
        const contest::Schedule& schedule = settings.schedule;
        const contest::Phases& phases = view.phases;
        Json steps = Json::array();
        for (const auto& [name, time] : {std::pair{"Start", schedule.start},
                                         {"Freeze", contest::freeze_of(schedule)},
                                         {"End", contest::end_of(schedule)},
                                         {"Thaw", settings.thaw},
                                         {"Final", settings.finalized}}) {
            steps.push_back({{"name", name},
                             {"moment", time ? moment_part(*time) : Json()},
                             {"passed", time && *time <= view.now}});
        }
        return Json{
            {"contest_id", settings.id},
            {"steps", steps},
            {"rules", rules_form_part(settings)},
            {"seen", seen_part(schedule_facts(view))},
            {"has_medals", settings.awards.gold + settings.awards.silver + settings.awards.bronze > 0},
            {"can_reschedule", !phases.thawed && !phases.finalized},
            {"has_ended", phases.ended.has_value()},
            {"start_time", schedule.start ? time_text(*schedule.start) : ""},
            {"duration", span_text(schedule.duration)},
            {"freeze", span_text(schedule.freeze)},
            {"paused", settings.paused},
            {"can_start", !phases.started},
            {"can_freeze", phases.is_running() && !phases.frozen},
            {"can_end", phases.is_running()},
            {"can_thaw", phases.ended && phases.is_frozen()},
            {"can_finalize", phases.ended && !phases.finalized},
            {"is_frozen", phases.is_frozen()},
            {"is_final", phases.finalized.has_value()}};
    });
    data.update({{"log", std::move(entries)}, {"pager", pager.part({})}});
    return page_reply(call, "organiser/contest", "Contest", std::move(data));
}

}  // namespace judge::web
