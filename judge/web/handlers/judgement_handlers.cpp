#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/web/api/api_reading.hpp"
#include "judge/web/handlers/handlers.hpp"

namespace judge::web {
namespace {

Json outcome_json(const contest::View& view, contest::Number id) {
    const contest::Judgement& judgement = view.state.judgements.at(id);
    return {{"verdict", code_of(judgement.verdict)},
            {"score", view.state.settings.scored && judgement.score ? Json(*judgement.score) : Json()}};
}

Json rejudge_summary(const contest::Rejudge& rejudge) {
    constexpr std::array states{"open", "applied", "cancelled"};
    return {{"id", std::to_string(rejudge.id)},
            {"reason", rejudge.reason},
            {"started_by", rejudge.started_by},
            {"time", time_text(rejudge.time)},
            {"state", states.at(static_cast<std::size_t>(rejudge.state))},
            {"submissions", rejudge.submissions.size()}};
}

Json rejudge_json(const RequestContext& call, contest::Number id) {
    Json json;
    Json changes = Json::array();
    const contest::RejudgeComparison comparison = call.read([&](const contest::View& view) {
        const contest::ContestState& state = view.state;
        contest::RejudgeComparison compared(view, state.rejudges.at(id));
        json = rejudge_summary(state.rejudges.at(id));
        for (const auto& [number, before, after] : compared.differences()) {
            const contest::Submission& submission = state.submissions.at(number);
            changes.push_back({{"submission_id", std::to_string(number)},
                               {"team_id", submission.team_id},
                               {"team_name", state.teams.at(submission.team_id).name},
                               {"problem_id", submission.problem_id},
                               {"before", outcome_json(view, before)},
                               {"after", outcome_json(view, after)}});
        }
        return compared;
    });
    const contest::RejudgePreview preview = comparison.preview();
    json["judged"] = preview.judged;
    json["ranks"] = Json::array();
    for (const auto& [team_id, team_name, before, after] : preview.moves) {
        json["ranks"].push_back(
            {{"team_id", team_id}, {"team_name", team_name}, {"before", before}, {"after", after}});
    }
    json["changes"] = std::move(changes);
    return json;
}

std::optional<double> score_field(const RequestContext& call) {
    const std::string text = call.text("score");
    double score = 0;
    if (text.empty()) {
        return std::nullopt;
    }
    if (std::from_chars(text.data(), text.data() + text.size(), score).ptr != text.data() + text.size() ||
        !std::isfinite(score)) {
        throw RequestError(ErrorKind::invalid, "the score is not a number", "Write it like 37.5.");
    }
    return score;
}

}  // namespace

contest::SubmissionFilter filter_of(const RequestContext& call) {
    const std::string id = call.text("submission_id");
    if (!id.empty() && contest::number_in(id) == 0) {
        contest::refuse_missing("submission", id);
    }
    return {.id = contest::number_in(id),
            .team_id = call.text("team_id"),
            .problem_id = call.text("problem_id"),
            .language = call.text("language_id"),
            .verdict = call.text("verdict")};
}

Json handlers::override_verdict(const RequestContext& call) {
    const std::optional<Verdict> verdict = verdict_with_code(call.required("verdict"));
    if (!verdict) {
        throw RequestError(ErrorKind::invalid, "there is no such verdict",
                           "Give one of AC, WA, TLE, MLE, OLE, RTE and CE.");
    }
    contest::Number id = 0;
    call.write([&](contest::Transaction& transaction) {
        id = contest::override_verdict(transaction, call.number(), *verdict, score_field(call),
                                       call.text("reason"));
    });
    return single_object(call, contest::Topic::judgements, std::to_string(id));
}

Json handlers::mark_reviewed(const RequestContext& call) {
    call.write(
        [&](contest::Transaction& transaction) { contest::mark_reviewed(transaction, call.number()); });
    return single_object(call, contest::Topic::submissions, call.path("id"));
}

Json handlers::start_rejudge(const RequestContext& call) {
    call.allow_only({"reason", "submission_id", "team_id", "problem_id", "language_id", "verdict"});
    contest::Number id = 0;
    call.write([&](contest::Transaction& transaction) {
        id = contest::start_rejudge(transaction, filter_of(call), call.text("reason"));
    });
    return rejudge_json(call, id);
}

Json handlers::show_rejudge(const RequestContext& call) {
    return rejudge_json(call, call.number());
}

Json handlers::list_rejudges(const RequestContext& call) {
    return call.read([](const contest::View& view) {
        Json list = Json::array();
        for (const contest::Rejudge& rejudge : view.state.rejudges.all()) {
            list.push_back(rejudge_summary(rejudge));
        }
        return list;
    });
}

Json handlers::apply_rejudge(const RequestContext& call) {
    call.write(
        [&](contest::Transaction& transaction) { contest::apply_rejudge(transaction, call.number()); });
    return show_rejudge(call);
}

Json handlers::cancel_rejudge(const RequestContext& call) {
    call.write(
        [&](contest::Transaction& transaction) { contest::cancel_rejudge(transaction, call.number()); });
    return show_rejudge(call);
}

Json handlers::audit_log(const RequestContext& call) {
    return call.read([](const contest::View& view) {
        Json list = Json::array();
        for (const contest::AuditEntry& entry : view.state.audit.all()) {
            list.push_back({{"id", std::to_string(entry.id)},
                            {"time", time_text(entry.time)},
                            {"username", entry.username},
                            {"action", entry.action},
                            {"detail", entry.detail}});
        }
        return list;
    });
}

}  // namespace judge::web
