#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "judge/base/text/text.hpp"
#include "judge/contest/state/name_search.hpp"
#include "judge/web/handlers/form_facts.hpp"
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

// The teams that a search has found, to narrow it to one.
Json found_teams(const RequestContext& call, const contest::ContestState& state,
                 const std::set<std::string>& ids) {
    constexpr std::size_t most_listed = 12;
    Json teams = Json::array();
    for (const std::string& id : ids | std::views::take(most_listed)) {
        teams.push_back({{"name", state.teams.at(id).name},
                         {"query", query_of(call, {"problem_id", "language_id", "verdict"}) +
                                       "team_id=" + percent_encoded(id)}});
    }
    return {{"count", counted(ids.size(), "team")}, {"teams", teams}, {"has_more", ids.size() > most_listed}};
}

std::string origin_of(const contest::Judgement& judgement) {
    if (!judgement.overridden_by.empty()) {
        return "Override by " + judgement.overridden_by;
    }
    return judgement.rejudge != 0 ? fmt::format("Rejudge {}", judgement.rejudge) : "First judging";
}

Json judgements_json(const View& view, const contest::Submission& submission, contest::Number shown) {
    Json judgements = Json::array();
    for (const contest::Number id : view.state.judgements_of(submission.id)) {
        const contest::Judgement& judgement = view.state.judgements.at(id);
        const char* state = judgement.applied ? "replaced" : "not applied";
        judgements.push_back({{"verdict", verdict_part(judgement.verdict)},
                              {"moment", moment_part(judgement.ended)},
                              {"origin", origin_of(judgement)},
                              {"judgement_id", id},
                              {"is_shown", id == shown},
                              {"package", judgement.revision.substr(0, 12)},
                              {"state", id == submission.judgement ? "current" : state}});
    }
    return judgements;
}

struct ShownJudgements {
    contest::Number by_hand = 0;   // an override, to be shown above the evidence
    contest::Number evidence = 0;  // for a team, the current one whoever gave it
    std::string not_current{};     // its origin, if the jury has asked for another than the current one
};

ShownJudgements shown_judgements(const RequestContext& call, const View& view,
                                 const contest::Submission& submission) {
    const contest::Judgement* named = named_judgement(call, view, submission);
    const contest::Judgement* judgement = named != nullptr ? named : view.state.current_judgement(submission);
    if (judgement == nullptr || !view.viewer.is_jury()) {
        return {.evidence = submission.judgement};
    }
    ShownJudgements shown{.evidence = judgement->id,
                          .not_current = judgement->id != submission.judgement ? origin_of(*judgement) : ""};
    if (!judgement->overridden_by.empty()) {
        const contest::Judgement* evidence = contest::evidence_of(view.state, submission);
        shown.by_hand = judgement->id;
        shown.evidence = evidence != nullptr ? evidence->id : 0;
    }
    return shown;
}

}  // namespace

Response team_submissions_page(const RequestContext& call) {
    return page_reply(call, "team/team_submissions", "Submissions", call.read([&](const View& view) {
        return submission_list(call, view, view.own_submissions(), {});
    }));
}

Response jury_submissions_page(const RequestContext& call) {
    return page_reply(call, "jury/jury_submissions", "Submissions", call.read([&](const View& view) {
        // The form takes a name as well as an id, since a list of thousands would be of no use.
        contest::SubmissionFilter filter = filter_of(call, view.state);
        const std::string sought = std::exchange(filter.team_id, {});
        filter.among_teams =
            sought.empty() ? std::nullopt : std::optional(contest::teams_matching(view.state, sought));
        std::vector<contest::Number> found;
        for (const contest::Submission& submission : view.state.submissions.all()) {
            if (filter.matches(view.state, submission)) {
                found.push_back(submission.id);
            }
        }
        const std::string query =
            query_of(call, {"team_id", "problem_id", "language_id", "verdict", "submission_id"});
        Json data = submission_list(call, view, found, query);
        Json languages = Json::array();
        for (const contest::Language& language : view.state.languages.all()) {
            languages.push_back({{"value", language.id},
                                 {"label", language.name},
                                 {"chosen", language.id == filter.language}});
        }
        data.update({{"sought_team", sought},
                     {"found_teams",
                      filter.among_teams ? found_teams(call, view.state, *filter.among_teams) : Json()},
                     {"filter",
                      {{"problem_id", filter.problem_id},
                       {"language_id", filter.language},
                       {"verdict", filter.verdict},
                       {"submission_id", call.text("submission_id")}}},
                     {"is_final", view.phases.finalized.has_value()},
                     {"problems", problem_choices(view, filter.problem_id)},
                     {"languages", languages},
                     {"verdicts", verdict_choices(filter.verdict, true)}});
        return data;
    }));
}

Response submission_page(const RequestContext& call) {
    std::string language;
    ShownJudgements shown;
    Json data = call.read([&](const View& view) {
        const contest::Submission& submission = view.own_submission(call.path("id"));
        const bool is_jury = view.viewer.is_jury();
        language = submission.language;
        shown = shown_judgements(call, view, submission);
        return Json{{"submission", submission_part(view, submission)},
                    {"contest_id", view.state.settings.id},
                    {"scored", view.state.settings.scored},
                    {"is_final", view.phases.finalized.has_value()},
                    {"verdicts", verdict_choices({}, false)},
                    {"seen", is_jury ? seen_part(verdict_facts(view, submission)) : ""},
                    {"not_current", shown.not_current},
                    {"override", shown.by_hand != 0
                                     ? Json{{"origin", origin_of(view.state.judgements.at(shown.by_hand))}}
                                     : Json()},
                    {"rulings", is_jury ? judgements_json(view, submission, shown.evidence) : Json()}};
    });
    const std::string test_address =
        fmt::format("/jury/submission/{}/test?judgement_id={}&ordinal=", call.path("id"), shown.evidence);
    const Json report = judgement_report(call, shown.evidence);
    data["report"] = report_part(report, call.viewer.is_jury() ? test_address : "");
    data["evidence"] = shown.evidence != 0 ? Json(shown.evidence) : Json();
    if (shown.by_hand != 0) {
        data["override"].update(report_part(judgement_report(call, shown.by_hand)));
    }
    data["sources"] = sources_part(submission_files(call), language);
    return page_reply(call, "team/submission", "Submission " + call.path("id"), std::move(data));
}

}  // namespace judge::web
