#include "judge/web/api/api_objects.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/submitting.hpp"
#include "judge/queue/stored_report.hpp"
#include "judge/web/handout.hpp"
#include "judge/web/http/form.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

using namespace contest;

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json time_or_null(std::optional<Time> time) {
    return time ? Json(time_text(*time)) : Json();
}

double api_seconds(Millis time) {
    return static_cast<double>(time.count()) / 1000;
}

void add_times(Json& object, const std::string& prefix, const View& view, Time time) {
    object[prefix + "time"] = time_text(time);
    object[prefix + "contest_time"] = exact_span_text(contest_time(view.state.settings, time));
}

Json to_api(const View& /*view*/, Verdict it) {
    return {
        {"id", code_of(it)},
        {"name", name_of(it)},
        {"penalty", it != Verdict::accepted && it != Verdict::compile_error && it != Verdict::judge_error},
        {"solved", it == Verdict::accepted}};
}

Json to_api(const View& view, const Language& it) {
    return is_offered(view.state, it) ? Json{{"id", it.id},
                                             {"name", it.name},
                                             {"entry_point_required", false},
                                             {"extensions", it.extensions}}
                                      : Json();
}

Json to_api(const View& view, const ContestProblem& it) {
    if (!view.sees(it)) {
        return {};
    }
    const PackageFacts& package = it.package;
    Json json{{"id", it.id},
              {"label", it.label},
              {"name", it.title()},
              {"ordinal", it.ordinal},
              {"memory_limit", package.memory_limit.count >> 20U},
              {"output_limit", package.output_limit.count >> 20U},
              {"code_limit", package.code_limit.count >> 10U},
              {"test_data_count", package.tests}};
    if (const std::optional<Millis> limit = time_limit_of(view.state, it)) {
        json["time_limit"] = api_seconds(*limit);
    }
    if (const std::optional<double> full = full_score_of(it); full && view.state.settings.scored) {
        json["max_score"] = *full;
    }
    for (const auto& [key, value] : {std::pair{"rgb", it.rgb}, {"color", it.color}}) {
        if (!value.empty()) {
            json[key] = value;
        }
    }
    return json;
}

Json to_api(const View& /*view*/, const Group& it) {
    return {{"id", it.id}, {"icpc_id", text_or_null(it.icpc_id)}, {"name", it.name}};
}

Json to_api(const View& /*view*/, const Organization& it) {
    return {{"id", it.id},
            {"name", it.name},
            {"formal_name", text_or_null(it.formal_name)},
            {"country", text_or_null(it.country)},
            {"icpc_id", text_or_null(it.icpc_id)}};
}

Json to_api(const View& view, const Team& it) {
    if (!view.sees(it)) {
        return {};
    }
    return {{"id", it.id},
            {"label", it.label},
            {"name", it.registered_name.empty() ? it.name : it.registered_name},
            {"display_name", it.registered_name.empty() ? Json() : Json(it.name)},
            {"icpc_id", text_or_null(it.icpc_id)},
            {"organization_id", text_or_null(it.organization_id)},
            {"group_ids", it.group_ids},
            {"hidden", !it.is_ranked()}};
}

Json to_api(const View& view, const Account& it) {
    return view.sees(it) ? Json{{"id", it.id},
                                {"username", it.username},
                                {"name", it.name.empty() ? it.username : it.name},
                                // The specification has no type for runners and printers.
                                {"type", it.type == "balloon" || it.type == "printer" ? "staff" : it.type},
                                {"team_id", text_or_null(it.team_id)}}
                         : Json();
}

Json to_api(const View& view, const Submission& it) {
    if (!view.sees(it)) {
        return {};
    }
    const bool is_insider = view.is_insider(it);
    // The specification's schema allows none for C and C++.
    const std::string& code = view.state.languages.at(it.language).code;
    const bool shows_entry_point = is_insider && code != "c" && code != "cpp";
    Json json{{"id", std::to_string(it.id)},
              {"language_id", it.language},
              {"problem_id", it.problem_id},
              {"team_id", it.team_id},
              {"entry_point", shows_entry_point ? text_or_null(it.entry_point) : Json()},
              {"files", Json::array()}};
    json["time"] = time_text(it.time);
    json["contest_time"] = exact_span_text(TeamClock(view.state, it.team_id).contest_time_of(it));
    if (is_insider) {
        json["files"].push_back(
            {{"href", fmt::format("contests/{}/submissions/{}/files", view.state.settings.id, it.id)},
             {"filename", "files.zip"},
             {"mime", "application/zip"}});
    }
    return json;
}

Json to_api(const View& view, const Judgement& it) {
    if (!view.sees(it)) {
        return {};
    }
    Json json{{"id", std::to_string(it.id)},
              {"submission_id", std::to_string(it.submission)},
              {"judgement_type_id", code_of(it.verdict)},
              {"current", view.state.submissions.at(it.submission).judgement == it.id}};
    add_times(json, "start_", view, it.started);
    add_times(json, "end_", view, it.ended);
    if (view.state.settings.scored) {
        const double score = exported_score(view.state, it);
        json["score"] = score;
        // The ICPC resolver counts a score only if its type is solved. The team's own client needs the
        // verdict.
        if (score > 0 && !view.viewer.is_team(view.state.submissions.at(it.submission).team_id)) {
            json["judgement_type_id"] = code_of(Verdict::accepted);
        }
    }
    // A program could spell out a secret test in its running time.
    if (view.viewer.is_jury()) {
        json["max_run_time"] = api_seconds(it.longest_run);
    }
    return json;
}

Json to_api(const View& view, const Clarification& it) {
    if (!view.sees(it)) {
        return {};
    }
    const Clarification* earlier = view.state.clarifications.find(it.reply_to);
    const auto list_or_null = [](const std::vector<std::string>& ids) {
        return ids.empty() ? Json() : Json(ids);
    };
    Json json{{"id", std::to_string(it.id)},
              {"from_team_id", text_or_null(it.from_team_id)},
              {"to_team_id", it.to_team_ids.size() == 1 ? Json(it.to_team_ids.front()) : Json()},
              {"to_team_ids", list_or_null(it.to_team_ids)},
              {"to_group_ids", list_or_null(it.to_group_ids)},
              {"reply_to_id",
               earlier != nullptr && view.sees(*earlier) ? Json(std::to_string(it.reply_to)) : Json()},
              {"problem_id", text_or_null(it.problem_id)},
              {"text", it.text}};
    add_times(json, "", view, it.time);
    return json;
}

// Calls `use` with the table of a topic that has one.
template <typename Use>
auto with_table(const ContestState& state, Topic topic, Use use) {
    switch (topic) {
        case Topic::languages:
            return use(state.languages);
        case Topic::problems:
            return use(state.problems);
        case Topic::groups:
            return use(state.groups);
        case Topic::organizations:
            return use(state.organizations);
        case Topic::teams:
            return use(state.teams);
        case Topic::accounts:
            return use(state.accounts);
        case Topic::submissions:
            return use(state.submissions);
        case Topic::clarifications:
            return use(state.clarifications);
        default:
            return use(state.judgements);
    }
}

}  // namespace

Json contest_json(const Settings& it) {
    const Schedule& schedule = it.schedule;
    Json json{{"id", it.id},
              {"name", it.name},
              {"formal_name", it.formal_name.empty() ? it.name : it.formal_name},
              {"shortname", it.id},
              {"start_time", time_or_null(schedule.start)},
              {"countdown_pause_time",
               schedule.countdown_pause ? Json(span_text(*schedule.countdown_pause)) : Json()},
              {"duration", span_text(schedule.duration)},
              {"scoreboard_freeze_duration",
               schedule.freeze > Millis(0) ? Json(span_text(schedule.freeze)) : Json()},
              {"scoreboard_thaw_time", time_or_null(it.thaw)},
              {"scoreboard_type", it.scored ? "score" : "pass-fail"},
              {"main_scoreboard_group_id", text_or_null(it.main_group_id)}};
    if (!it.scored) {
        json["penalty_time"] = span_text(it.penalty);
    }
    return json;
}

Json account_json_of_viewer(const View& view) {
    const Viewer& viewer = view.viewer;
    const Account* stored = view.state.accounts.find(viewer.account_id);
    std::string type = stored != nullptr ? stored->type : "team";
    if (viewer.is_jury()) {
        type = viewer.role == Role::admin ? "admin" : "judge";
    }
    return to_api(view, Account{.id = viewer.account_id,
                                .username = viewer.username,
                                .name = viewer.name,
                                .type = type,
                                .team_id = viewer.team_id});
}

Json object_of(const View& view, Topic topic, const std::string& id) {
    if (topic == Topic::contest) {
        return contest_json(view.state.settings);
    }
    if (topic == Topic::judgement_types) {
        const std::optional<Verdict> verdict = verdict_with_code(id);
        return verdict ? to_api(view, *verdict) : Json();
    }
    return with_table(view.state, topic, [&](const auto& table) {
        const auto* row = [&] {
            if constexpr (requires { table.last(); }) {
                return table.find(number_in(id));
            } else {
                return table.find(id);
            }
        }();
        return row != nullptr ? to_api(view, *row) : Json();
    });
}

std::vector<std::string> ids_of(const View& view, Topic topic) {
    std::vector<std::string> ids;
    if (topic == Topic::judgement_types) {
        for (const Verdict verdict : all_verdicts) {
            ids.emplace_back(code_of(verdict));
        }
    } else if (topic == Topic::problems) {
        for (const ContestProblem* problem : view.state.problems_in_order()) {
            ids.push_back(problem->id);
        }
    } else if (topic == Topic::submissions && !view.sees_others()) {
        for (const Number id : view.own_submissions()) {
            ids.push_back(std::to_string(id));
        }
    } else if (topic != Topic::runs || view.viewer.is_jury()) {
        with_table(view.state, topic, [&](const auto& table) {
            for (const auto& row : table.all()) {
                ids.push_back(fmt::format("{}", row.id));
            }
        });
    }
    return ids;
}

void add_problem_files(Services& services, Json& problem) {
    const auto [contest_id, record] = services.contest.read({}, [&](const View& view) {
        return std::pair(view.state.settings.id, view.state.problems.at(problem.at("id")));
    });
    const std::shared_ptr<const Handout> handout = handout_of(services, record);
    const std::string address = fmt::format("contests/{}/problems/{}/files/", contest_id, record.id);
    const auto reference = [&](const std::string& name) {
        return Json{
            {"href", address + percent_encoded(name)}, {"filename", name}, {"mime", media_type_of(name)}};
    };
    if (!handout->statement.pdf.empty()) {
        problem["statement"].push_back(reference(handout->statement.pdf));
    }
    for (const std::string& name : handout->attachments) {
        problem["attachments"].push_back(reference(name));
    }
}

Json runs_of(Services& services, const Json& judgement) {
    const std::string id = judgement.at("id");
    Json runs = Json::array();
    const auto report = queue::read_stored<JudgingReport>(services.contest.store().report(number_in(id)));
    for (const TestResult& test : report.graded.tests) {
        if (const auto ordinal = report.ordinals.find(test.name); ordinal != report.ordinals.end()) {
            runs.push_back({{"id", fmt::format("{}-{}", id, ordinal->second)},
                            {"judgement_id", id},
                            {"ordinal", ordinal->second},
                            {"judgement_type_id", code_of(test.verdict)},
                            {"time", judgement["end_time"]},
                            {"contest_time", judgement["end_contest_time"]},
                            {"run_time", api_seconds(std::chrono::round<Millis>(test.cpu_time))}});
        }
    }
    return runs;
}

Json state_json(const Phases& phases, const std::string& names) {
    Json json;
    for (const auto& [name, time] : phases.named()) {
        json[name] = contains(names, name + std::string(" ")) ? time_or_null(time) : Json();
    }
    return json;
}

}  // namespace judge::web
