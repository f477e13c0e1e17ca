#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/contest/state/name_search.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/handlers.hpp"

namespace judge::web {
namespace {

Json outcome_json(const contest::View& view, contest::Number id) {
    const contest::Judgement& judgement = view.state.judgements.at(id);
    return {{"verdict", code_of(judgement.verdict)},
            {"score", view.state.settings.scored && judgement.score ? Json(*judgement.score) : Json()},
            {"judgement_id", std::to_string(id)},
            {"overridden_by", judgement.overridden_by.empty() ? Json() : Json(judgement.overridden_by)},
            {"flags", judgement.flags}};
}

Json rejudged_submission(const contest::View& view, contest::Number id) {
    const contest::Submission& submission = view.state.submissions.at(id);
    return {{"submission_id", std::to_string(id)},
            {"team_id", submission.team_id},
            {"team_name", view.state.teams.at(submission.team_id).name},
            {"problem_id", submission.problem_id}};
}

Json outcomes_json(const contest::View& view,
                   const std::vector<contest::RejudgePreview::Difference>& outcomes) {
    Json list = Json::array();
    for (const auto& [submission, before, after] : outcomes) {
        list.push_back(rejudged_submission(view, submission));
        list.back().update({{"before", outcome_json(view, before)}, {"after", outcome_json(view, after)}});
    }
    return list;
}

Json skipped_json(const contest::View& view, const contest::Rejudge& rejudge,
                  const std::vector<contest::Number>& kept_overrides) {
    Json list = Json::array();
    for (const auto& [reason, ids] : {std::pair{"overridden-since", &kept_overrides},
                                      {"overridden", &rejudge.skipped_overridden},
                                      {"in-another-rejudge", &rejudge.skipped_in_rejudge},
                                      {"unjudged", &rejudge.skipped_unjudged}}) {
        for (const contest::Number id : *ids) {
            const contest::Number current = view.state.submissions.at(id).judgement;
            list.push_back(rejudged_submission(view, id));
            list.back().update(
                {{"reason", reason}, {"current", current != 0 ? outcome_json(view, current) : Json()}});
        }
    }
    return list;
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
    const contest::RejudgeComparison comparison = call.read([&](const contest::View& view) {
        const contest::ContestState& state = view.state;
        contest::RejudgeComparison compared(view, state.rejudges.at(id));
        json = rejudge_summary(state.rejudges.at(id));
        json["changes"] = outcomes_json(view, compared.differences());
        json["unchanged"] = outcomes_json(view, compared.unchanged());
        json["skipped"] = skipped_json(view, state.rejudges.at(id), compared.kept_overrides());
        return compared;
    });
    const contest::RejudgePreview preview = comparison.preview();
    json["judged"] = preview.judged;
    json["outdated"] = preview.is_outdated;
    json["ranks"] = Json::array();
    for (const auto& [team_id, team_name, before, after] : preview.moves) {
        json["ranks"].push_back(
            {{"team_id", team_id}, {"team_name", team_name}, {"before", before}, {"after", after}});
    }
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

contest::SubmissionFilter filter_of(const RequestContext& call, const contest::ContestState& state) {
    const std::string id = call.text("submission_id");
    if (!id.empty() && contest::number_in(id) == 0) {
        contest::refuse_missing("submission", id);
    }
    return {.id = contest::number_in(id),
            .team_id = call.text("team_id"),
            .problem_id = call.text("problem_id"),
            .language = call.text("language_id"),
            .verdict = call.text("verdict"),
            .among_teams = call.text("team").empty()
                               ? std::nullopt
                               : std::optional(contest::teams_matching(state, call.text("team")))};
}

Json handlers::override_verdict(const RequestContext& call) {
    const std::optional<Verdict> verdict = verdict_with_code(call.required("verdict"));
    if (!verdict) {
        throw RequestError(ErrorKind::invalid, "there is no such verdict",
                           "Give one of AC, WA, TLE, MLE, OLE, RTE and CE.");
    }
    contest::Number id = 0;
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, verdict_facts(transaction, transaction.state.submissions.at(call.number())));
        id = contest::override_verdict(transaction, call.number(), *verdict, score_field(call),
                                       call.text("reason"));
    });
    return single_object(call, contest::Topic::judgements, std::to_string(id));
}

Json handlers::mark_reviewed(const RequestContext& call) {
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, verdict_facts(transaction, transaction.state.submissions.at(call.number())));
        contest::mark_reviewed(transaction, call.number());
    });
    return single_object(call, contest::Topic::submissions, call.path("id"));
}

Json handlers::start_rejudge(const RequestContext& call) {
    call.allow_only({"reason", "submission_id", "team_id", "team", "problem_id", "language_id", "verdict"});
    contest::Number id = 0;
    call.write([&](contest::Transaction& transaction) {
        id = contest::start_rejudge(transaction, filter_of(call, transaction.state), call.text("reason"));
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
    call.write([&](contest::Transaction& transaction) {
        const contest::RejudgeComparison compared(transaction, transaction.state.rejudges.at(call.number()));
        require_fresh(call, rejudge_facts(compared.differences().size(), compared.kept_overrides().size()));
        contest::apply_rejudge(transaction, call.number());
    });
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
