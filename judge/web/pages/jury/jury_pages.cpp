#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/web/handlers/status.hpp"
#include "judge/web/pages/jury/state_parts.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {

Response overview_page(const RequestContext& call) {
    Json data = status_json(call);
    std::size_t waiting = 0;
    for (const Json& count : data["queue"]["waiting"]) {
        waiting += count.get<std::size_t>();
    }
    data["waiting"] = waiting;
    data["checks"] = with_parts(data["checks"]);
    data.update(call.read([](const contest::View& view) {
        const contest::ContestState& state = view.state;
        Json recent = Json::array();
        for (contest::Number id = state.submissions.last(); id > 0 && recent.size() < 8; --id) {
            recent.push_back(submission_part(view, state.submissions.at(id)));
        }
        return Json{{"started", view.phases.started.has_value()},
                    {"team_count", state.teams.all().size()},
                    {"submission_count", state.submissions.last()},
                    {"has_submissions", !recent.empty()},
                    {"submissions", recent}};
    }));
    data["shows_attention"] = data["started"] == true || !data["attention"].empty();
    return page_reply(call, "jury/overview", "Overview", std::move(data));
}

Response workers_page(const RequestContext& call) {
    Json status = status_json(call);
    Json workers = with_parts(status["workers"]);
    for (Json& worker : workers) {
        Json toolchains = Json::array();
        for (const auto& [language, version] : worker["toolchains"].items()) {
            toolchains.push_back({{"language", language}, {"version", version}});
        }
        worker.update(
            {{"toolchains", toolchains}, {"probe", to_text(Seconds(worker["probe_seconds"].get<double>()))}});
    }
    Json warnings = Json::array();
    for (const Json& item : status["attention"]) {
        if (item["page"] == "/jury/workers") {
            warnings.push_back(item["message"]);
        }
    }
    return page_reply(call, "jury/workers", "Workers", {{"workers", workers}, {"warnings", warnings}});
}

}  // namespace judge::web
