#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "judge/base/text/text.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/handlers/reports.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

using contest::View;

// `found` is oldest first, and the page newest first.
Json submission_list(const RequestContext& call, const View& view, std::span<const contest::Number> found,
                     const std::string& query) {
    const Pager pager(call, found.size());
    Json rows = Json::array();
    for (std::size_t place = pager.first; place < pager.end; ++place) {
        rows.push_back(submission_part(view, view.state.submissions.at(found[found.size() - 1 - place])));
    }
    return {{"submissions", rows},
            {"has_submissions", !found.empty()},
            {"count", counted(found.size(), "submission")},
            {"pager", pager.part(query)}};
}

Json verdict_choices(const std::string& chosen, bool for_filter) {
    Json choices = Json::array();
    const auto add = [&](std::string_view value, std::string_view label) {
        choices.push_back({{"value", value}, {"label", label}, {"chosen", value == chosen}});
    };
    for (const Verdict verdict : all_verdicts) {
        if (for_filter || verdict != Verdict::judge_error) {
            add(code_of(verdict), name_of(verdict));
        }
    }
    if (for_filter) {
        add("pending", "Waiting");
        add("flagged", "Flagged");
    }
    return choices;
}

// The form takes a name as well as an id, since a list of thousands would be of no use.
std::string team_meant(const contest::ContestState& state, const std::string& text) {
    if (text.empty() || state.teams.find(text) != nullptr) {
        return text;
    }
    const std::string sought = lower_case(trimmed(text));
    std::string partly = text;
    for (const contest::Team& team : state.teams.all() | std::views::reverse) {
        if (lower_case(team.name) == sought) {
            return team.id;
        }
        partly = contains(lower_case(team.name), sought) ? team.id : partly;
    }
    return partly;
}

Json judgements_json(const View& view, const contest::Submission& submission) {
    Json judgements = Json::array();
    for (const contest::Number id : view.state.judgements_of(submission.id)) {
        const contest::Judgement& judgement = view.state.judgements.at(id);
        std::string origin =
            judgement.rejudge != 0 ? fmt::format("Rejudge {}", judgement.rejudge) : "First judging";
        origin = judgement.overridden_by.empty() ? origin : "Override by " + judgement.overridden_by;
        const char* state = judgement.applied ? "replaced" : "not applied";
        judgements.push_back({{"verdict", verdict_part(judgement.verdict)},
                              {"moment", moment_part(judgement.ended)},
                              {"origin", origin},
                              {"package", judgement.revision.substr(0, 12)},
                              {"state", id == submission.judgement ? "current" : state}});
    }
    return judgements;
}

}  // namespace

Response team_submissions_page(const RequestContext& call) {
    return page_reply(call, "team/team_submissions", "Submissions", call.read([&](const View& view) {
        return submission_list(call, view, view.state.submissions_of(view.viewer.team_id), {});
    }));
}

Response jury_submissions_page(const RequestContext& call) {
    contest::SubmissionFilter filter = filter_of(call);
    return page_reply(call, "jury/jury_submissions", "Submissions", call.read([&](const View& view) {
        filter.team_id = team_meant(view.state, filter.team_id);
        std::vector<contest::Number> found;
        for (const contest::Submission& submission : view.state.submissions.all()) {
            if (filter.matches(view.state, submission)) {
                found.push_back(submission.id);
            }
        }
        Json data = submission_list(call, view, found, query_of(call, {"team_id", "problem_id", "verdict"}));
        data.update(
            {{"sought_team", call.text("team_id")},
             {"filter",
              {{"team_id", filter.team_id}, {"problem_id", filter.problem_id}, {"verdict", filter.verdict}}},
             {"problems", problem_choices(view, filter.problem_id)},
             {"verdicts", verdict_choices(filter.verdict, true)}});
        return data;
    }));
}

Response submission_page(const RequestContext& call) {
    std::string language;
    Json data = call.read([&](const View& view) {
        const contest::Submission& submission = view.own_submission(call.path("id"));
        language = submission.language;
        return Json{{"submission", submission_part(view, submission)},
                    {"contest_id", view.state.settings.id},
                    {"scored", view.state.settings.scored},
                    {"verdicts", verdict_choices({}, false)},
                    {"rulings", view.viewer.is_jury() ? judgements_json(view, submission) : Json()}};
    });
    data["report"] = report_part(submission_report(call)["report"]);
    data["sources"] = sources_part(submission_files(call), language);
    return page_reply(call, "team/submission", "Submission " + call.path("id"), std::move(data));
}

Response clarifications_page(const RequestContext& call) {
    return page_reply(call, "team/clarifications", "Clarifications", call.read([&](const View& view) {
        const Json threads = threads_part(view);
        const Pager pager(call, threads.size());
        return Json{
            {"threads", Json(threads.begin() + static_cast<std::ptrdiff_t>(pager.first),
                             threads.begin() + static_cast<std::ptrdiff_t>(pager.end))},
            {"pager", pager.part({})},
            {"problems", view.phases.started ? problem_choices(view, call.text("problem_id")) : Json()}};
    }));
}

}  // namespace judge::web
