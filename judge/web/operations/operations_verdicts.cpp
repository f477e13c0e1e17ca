#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/web/api/api_reading.hpp"
#include "judge/web/operations/operations.hpp"

namespace judge::web {
namespace {

Json outcome_json(const contest::View& view, contest::Number id) {
    const contest::Ruling& ruling = view.ledger.rulings.at(id);
    return {{"verdict", code_of(ruling.verdict)},
            {"score", view.ledger.settings.scored && ruling.score ? Json(*ruling.score) : Json()}};
}

Json rejudge_summary(const contest::Rejudge& rejudge) {
    constexpr std::array states{"open", "applied", "cancelled"};
    return {{"id", std::to_string(rejudge.id)},
            {"reason", rejudge.reason},
            {"started_by", rejudge.started_by},
            {"time", contest::time_text(rejudge.time)},
            {"state", states.at(static_cast<std::size_t>(rejudge.state))},
            {"submissions", rejudge.submissions.size()}};
}

Json rejudge_json(const Call& call, contest::Number id) {
    return call.read([&](const contest::View& view) {
        const contest::Ledger& ledger = view.ledger;
        const contest::RejudgePreview preview = contest::preview_of(view, ledger.rejudges.at(id));
        Json json = rejudge_summary(ledger.rejudges.at(id));
        json["judged"] = preview.judged;
        json["changes"] = json["ranks"] = Json::array();
        for (const auto& [number, before, after] : preview.differences) {
            const contest::Submission& submission = ledger.submissions.at(number);
            json["changes"].push_back({{"submission_id", std::to_string(number)},
                                       {"team_id", submission.team_id},
                                       {"team_name", ledger.teams.at(submission.team_id).name},
                                       {"problem_id", submission.problem_id},
                                       {"before", outcome_json(view, before)},
                                       {"after", outcome_json(view, after)}});
        }
        for (const auto& [team_id, before, after] : preview.moves) {
            json["ranks"].push_back({{"team_id", team_id},
                                     {"team_name", ledger.teams.at(team_id).name},
                                     {"before", before},
                                     {"after", after}});
        }
        return json;
    });
}

std::optional<double> score_field(const Call& call) {
    const std::string text = call.text("score");
    double score = 0;
    if (text.empty()) {
        return std::nullopt;
    }
    if (std::from_chars(text.data(), text.data() + text.size(), score).ptr != text.data() + text.size() ||
        !std::isfinite(score)) {
        throw Refusal(Ground::invalid, "the score is not a number", "Write it like 37.5.");
    }
    return score;
}

}  // namespace

contest::SubmissionFilter filter_of(const Call& call) {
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

Json operations::override_verdict(const Call& call) {
    const std::optional<Verdict> verdict = verdict_with_code(call.required("verdict"));
    if (!verdict) {
        throw Refusal(Ground::invalid, "there is no such verdict",
                      "Give one of AC, WA, TLE, MLE, OLE, RTE and CE.");
    }
    contest::Number id = 0;
    call.write([&](contest::Edit& edit) {
        id = contest::override_verdict(edit, call.number(), *verdict, score_field(call), call.text("reason"));
    });
    return single_object(call, contest::Topic::judgements, std::to_string(id));
}

Json operations::mark_reviewed(const Call& call) {
    call.write([&](contest::Edit& edit) { contest::mark_reviewed(edit, call.number()); });
    return single_object(call, contest::Topic::submissions, call.path("id"));
}

Json operations::start_rejudge(const Call& call) {
    call.allow_only({"reason", "submission_id", "team_id", "problem_id", "language_id", "verdict"});
    contest::Number id = 0;
    call.write([&](contest::Edit& edit) {
        id = contest::start_rejudge(edit, filter_of(call), call.text("reason"));
    });
    return rejudge_json(call, id);
}

Json operations::show_rejudge(const Call& call) {
    return rejudge_json(call, call.number());
}

Json operations::list_rejudges(const Call& call) {
    return call.read([](const contest::View& view) {
        Json list = Json::array();
        for (const contest::Rejudge& rejudge : view.ledger.rejudges.all()) {
            list.push_back(rejudge_summary(rejudge));
        }
        return list;
    });
}

Json operations::apply_rejudge(const Call& call) {
    call.write([&](contest::Edit& edit) { contest::apply_rejudge(edit, call.number()); });
    return show_rejudge(call);
}

Json operations::cancel_rejudge(const Call& call) {
    call.write([&](contest::Edit& edit) { contest::cancel_rejudge(edit, call.number()); });
    return show_rejudge(call);
}

Json operations::audit_log(const Call& call) {
    return call.read([](const contest::View& view) {
        Json list = Json::array();
        for (const contest::AuditEntry& entry : view.ledger.audit.all()) {
            list.push_back({{"id", std::to_string(entry.id)},
                            {"time", contest::time_text(entry.time)},
                            {"username", entry.username},
                            {"action", entry.action},
                            {"detail", entry.detail}});
        }
        return list;
    });
}

}  // namespace judge::web
