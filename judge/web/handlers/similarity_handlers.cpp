#include <nlohmann/json.hpp>

#include "judge/web/handlers/handlers.hpp"

namespace judge::web {

std::shared_ptr<const contest::SimilarityRun> latest_comparison(const RequestContext& call) {
    auto run = call.services.judging.similarity_runs.latest(call.viewer, call.path("id"));
    if (!run) {
        throw RequestError(ErrorKind::missing, "this problem's submissions have not been compared",
                           "Compare them under Problems. A restart of the server forgets the result.");
    }
    return run;
}

Json handlers::start_comparison(const RequestContext& call) {
    call.services.judging.similarity_runs.start(call.viewer, call.path("id"));
    return show_comparison(call);
}

Json handlers::show_comparison(const RequestContext& call) {
    const auto run = latest_comparison(call);
    Json pairs = Json::array();
    for (const queue::SimilarSources& pair : run->report.pairs) {
        pairs.push_back({{"a", std::to_string(pair.a)},
                         {"b", std::to_string(pair.b)},
                         {"score", pair.score},
                         {"cluster", pair.cluster + 1}});
    }
    return {{"problem_id", call.path("id")}, {"time", time_text(run->started)},
            {"done", run->is_done},          {"failure", run->failure.empty() ? Json() : Json(run->failure)},
            {"found", run->report.found},    {"pairs", std::move(pairs)}};
}

}  // namespace judge::web
