#include "judge/web/pages/jury/similarity_pages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "judge/base/text/text.hpp"
#include "judge/contest/request_error.hpp"
#include "judge/package/archive/file_bundle.hpp"
#include "judge/queue/stored_report.hpp"
#include "judge/similarity/html.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"

namespace judge::web {
namespace {

std::string pair_name(const queue::SimilarSources& pair) {
    return fmt::format("{}-{}", pair.a, pair.b);
}

Json similar_side(const contest::View& view, contest::Number id) {
    const contest::Submission& submission = view.state.submissions.at(id);
    const contest::Judgement* judgement = view.state.current_judgement(submission);
    const contest::Team* team = view.state.teams.find(submission.team_id);
    return {
        {"id", id},
        {"team", team != nullptr ? team->name : submission.team_id},
        {"moment", moment_part(submission.time)},
        {"verdict", verdict_part(judgement != nullptr ? std::optional(judgement->verdict) : std::nullopt)}};
}

Json similar_pair(const contest::View& view, const queue::SimilarSources& pair) {
    return {{"pair", pair_name(pair)},
            {"score", similarity::percent_text(pair.score)},
            {"sides", Json::array({similar_side(view, pair.a), similar_side(view, pair.b)})}};
}

Json similar_clusters(const contest::View& view, const queue::SimilarityReport& report) {
    std::map<std::size_t, std::pair<Json, std::set<std::string>>> found;
    for (const queue::SimilarSources& pair : report.pairs) {
        auto& [pairs, teams] = found[pair.cluster];
        pairs.push_back(similar_pair(view, pair));
        teams.insert({view.state.submissions.at(pair.a).team_id, view.state.submissions.at(pair.b).team_id});
    }
    Json clusters = Json::array();
    for (const auto& [number, cluster] : found) {
        clusters.push_back({{"number", number + 1},
                            {"teams", counted(cluster.second.size(), "team")},
                            {"pairs", cluster.first}});
    }
    return clusters;
}

Json similarity_run_part(const contest::View& view, const std::string& problem_id,
                         const contest::SimilarityRun& run) {
    std::size_t newer = 0;
    for (contest::Number id = view.state.submissions.last(); id > run.last_submission; --id) {
        newer += view.state.submissions.at(id).problem_id == problem_id ? 1U : 0U;
    }
    const queue::SimilarityReport& report = run.report;
    const std::size_t left_out = run.left_out + report.skipped;
    return {{"moment", moment_part(run.started)},
            {"compared", counted(run.compared - std::min(run.compared, report.skipped), "submission")},
            {"is_waiting", !run.is_done},
            {"failure", run.failure},
            {"has_report", run.is_done && run.failure.empty()},
            {"found", counted(report.found, "similar pair")},
            {"shown", report.pairs.size() < report.found ? Json(report.pairs.size()) : Json()},
            {"left_out", left_out > 0 ? counted(left_out, "submission") : ""},
            {"newer", newer > 0 ? counted(newer, "submission") : ""},
            {"clusters", similar_clusters(view, report)}};
}

std::vector<similarity::WrongOutput> wrong_outputs_in(const RequestContext& call, contest::Number judgement) {
    const std::string stored = judgement == 0 ? "" : call.services.contest.store().report(judgement);
    std::vector<similarity::WrongOutput> outputs;
    if (stored.empty()) {
        return outputs;
    }
    const auto report = queue::read_stored<JudgingReport>(stored);
    for (const TestResult& test : report.graded.tests) {
        if (test.verdict == Verdict::wrong_answer && test.excerpts) {
            outputs.push_back({.test = test.name, .output = test.excerpts->output});
        }
    }
    return outputs;
}

// The reports of all other submissions are read only if these two have a wrong output in common.
std::vector<similarity::SharedWrongOutput> unusual_outputs(const RequestContext& call,
                                                           const std::array<contest::Submission, 2>& two) {
    std::vector<similarity::Submission> all;
    const auto add = [&](const contest::Submission& it) {
        all.push_back({.name = {},
                       .files = {},
                       .author = it.team_id,
                       .wrong_outputs = wrong_outputs_in(call, it.judgement)});
    };
    std::ranges::for_each(two, add);
    if (similarity::shared_wrong_outputs(all, {.a = 0, .b = 1}).empty()) {
        return {};
    }
    std::ranges::for_each(call.read([&](const contest::View& view) {
        std::vector<contest::Submission> others;
        for (const contest::Submission& it : view.state.submissions.all()) {
            if (it.problem_id == two[0].problem_id) {
                const contest::Judgement* judgement = view.state.current_judgement(it);
                const bool may_be_wrong =
                    judgement != nullptr && (judgement->verdict != Verdict::accepted || judgement->score);
                others.push_back({.team_id = it.team_id, .judgement = may_be_wrong ? it.judgement : 0});
            }
        }
        return others;
    }),
                          add);
    return similarity::shared_wrong_outputs(all, {.a = 0, .b = 1});
}

similarity::Submission shown_source(const RequestContext& call, const contest::Submission& submission,
                                    const Json& side) {
    const std::optional<std::string> zip = call.services.contest.store().source(submission.source_hash);
    if (!zip) {
        contest::refuse_missing("source", submission.source_hash);
    }
    return {.name = side.at("team"),
            .files = similarity::plain_files(package::unzipped(*zip, mebibytes(256)))};
}

}  // namespace

Response similarity_page(const RequestContext& call) {
    const std::string& id = call.path("id");
    const auto run = call.services.judging.similarity_runs.latest(call.viewer, id);
    Json data = call.read([&](const contest::View& view) {
        return Json{{"problem_id", id},
                    {"problem", view.problem(id).heading()},
                    {"can_start", !run || run->is_done},
                    {"run", run ? similarity_run_part(view, id, *run) : Json()}};
    });
    return page_reply(call, "jury/similarity", "Similar submissions", std::move(data));
}

Response similar_pair_page(const RequestContext& call) {
    const std::string& id = call.path("id");
    const auto run = latest_comparison(call);
    const auto pair = std::ranges::find(run->report.pairs, call.path("name"), pair_name);
    if (pair == run->report.pairs.end()) {
        contest::refuse_missing("similar pair", call.path("name"));
    }
    Json data;
    const std::array<contest::Submission, 2> two = call.read([&](const contest::View& view) {
        data = similar_pair(view, *pair);
        data.update({{"problem_id", id}, {"problem", view.problem(id).heading()}});
        return std::array{view.state.submissions.at(pair->a), view.state.submissions.at(pair->b)};
    });
    // The page is asked for again every few seconds.
    const std::string version = fmt::format("{} {} {} {}", call.path("name"), time_text(run->started),
                                            two[0].judgement, two[1].judgement);
    data["sources"] =
        *call.services.cache.get("similar-pair/" + call.viewer.account_id, version, Cache::Age::exact, [&] {
            return similarity::html_side_by_side(shown_source(call, two[0], data["sides"][0]),
                                                 shown_source(call, two[1], data["sides"][1]), pair->matches,
                                                 unusual_outputs(call, two), "sim");
        });
    return page_reply(call, "jury/similar_pair", "Similar submissions", std::move(data));
}

Response similarity_style(const RequestContext& /*call*/) {
    return reply(std::string(similarity::html_style()), "text/css; charset=utf-8");
}

}  // namespace judge::web
