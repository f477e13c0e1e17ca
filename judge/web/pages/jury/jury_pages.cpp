#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/handlers/status.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

using contest::View;

// In the shape of a verdict.
Json state_badge(const std::string& state) {
    static const std::map<std::string, std::array<const char*, 3>> badges{
        {"ok", {"good", "✓", "Ready"}},
        {"warning", {"odd", "!", "Warning"}},
        {"failed", {"bad", "✗", "Not ready"}},
        {"running", {"pending", "…", "Checking"}},
        {"unchecked", {"plain", "–", "Not checked"}},
        {"idle", {"good", "✓", "Idle"}},
        {"busy", {"pending", "…", "Busy"}},
        {"failing", {"bad", "✗", "Failing"}},
        {"silent", {"bad", "✗", "Silent"}},
        {"left", {"plain", "–", "Left"}},
        {"open", {"pending", "…", "Open"}},
        {"applied", {"good", "✓", "Applied"}},
        {"cancelled", {"plain", "–", "Cancelled"}}};
    const auto& [kind, mark, name] = badges.at(state);
    return {{"kind", kind}, {"mark", mark}, {"name", name}};
}

// Gives each row the parts for its "state" and its "time".
Json with_parts(Json rows) {
    for (Json& row : rows) {
        if (row.contains("state")) {
            row["verdict"] = state_badge(row["state"]);
        }
        if (row.contains("time")) {
            row["moment"] = moment_part(row["time"].get<std::string>());
        }
    }
    return rows;
}

Json newest_first(Json rows, const Pager& pager) {
    std::reverse(rows.begin(), rows.end());  // NOLINT(modernize-use-ranges): its iterators are not for ranges
    return with_parts(Json(rows.begin() + static_cast<std::ptrdiff_t>(pager.first),
                           rows.begin() + static_cast<std::ptrdiff_t>(pager.end)));
}

Json outcome_part(const Json& outcome) {
    return {{"verdict", verdict_part(verdict_with_code(outcome["verdict"].get<std::string>()))},
            {"score", outcome["score"].is_number() ? score_text(outcome["score"]) : ""}};
}

}  // namespace

Response overview_page(const RequestContext& call) {
    Json data = status_json(call);
    std::size_t waiting = 0;
    for (const Json& count : data["queue"]["waiting"]) {
        waiting += count.get<std::size_t>();
    }
    data["waiting"] = waiting;
    data["checks"] = with_parts(data["checks"]);
    data.update(call.read([](const View& view) {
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

Response jury_problems_page(const RequestContext& call) {
    Json problems = Json::array();
    for (const contest::ContestProblem& problem :
         call.read([](const View& view) { return view.problems(); })) {
        Json row = preflight_json(call, problem);
        row.update(call.read([&](const View& view) {
            const contest::ContestState& state = view.state;
            const std::optional<Millis> limit = contest::time_limit_of(state, problem);
            const auto stale = static_cast<std::size_t>(std::ranges::count_if(
                state.submissions.all(), [&, revision = problem.revision()](const auto& it) {
                    const contest::Judgement* judgement = state.current_judgement(it);
                    return it.problem_id == problem.id && judgement != nullptr &&
                           judgement->overridden_by.empty() && judgement->revision != revision;
                }));
            return Json{
                {"id", problem.id},
                {"label", problem.label},
                {"name", problem.title()},
                {"rgb", problem.rgb},
                {"contest_id", state.settings.id},
                {"facts",
                 fmt::format("{} · {} · {}", limit ? to_text(Seconds(*limit)) : "time limit to be measured",
                             to_text(problem.package.memory_limit),
                             counted(static_cast<std::size_t>(problem.package.tests), "test"))},
                {"package", problem.package.hash.substr(0, 12)},
                {"stale", stale > 0 ? counted(stale, "verdict") : ""}};
        }));
        problems.push_back(std::move(row));
    }
    return page_reply(call, "jury/jury_problems", "Problems", {{"problems", with_parts(problems)}});
}

Response rejudges_page(const RequestContext& call) {
    const Json all = handlers::list_rejudges(call);
    const Pager pager(call, all.size());
    return page_reply(
        call, "jury/rejudges", "Rejudges",
        {{"has_rejudges", !all.empty()}, {"rejudges", newest_first(all, pager)}, {"pager", pager.part({})}});
}

Response rejudge_page(const RequestContext& call) {
    constexpr std::size_t most_rows = 500;
    Json data = with_parts(Json::array({handlers::show_rejudge(call)})).front();
    for (const std::string list : {"changes", "ranks"}) {
        Json& rows = data[list];
        const std::size_t count = rows.size();
        rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(std::min(count, most_rows)), rows.end());
        data[list + "_count"] = count > 0 ? Json(count) : Json();
        data[list + "_cut"] = count > most_rows ? Json(most_rows) : Json();
    }
    for (Json& change : data["changes"]) {
        change.update({{"before", outcome_part(change["before"])}, {"after", outcome_part(change["after"])}});
    }
    data.update({{"is_open", data["state"] == "open"}, {"is_done", data["judged"] == data["submissions"]}});
    return page_reply(call, "jury/rejudge", "Rejudge " + call.path("id"), std::move(data));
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
