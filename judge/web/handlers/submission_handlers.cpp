#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/state/name_search.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/handlers/submission_form.hpp"

namespace judge::web {
namespace {

Json stored_submission(const RequestContext& call, bool merges_repeats) {
    contest::SubmissionRequest request = read_submission_form(call);
    call.services.contest.store().require_room(Bytes{request.zip.size()});
    contest::Number id = 0;
    call.write([&](contest::Transaction& transaction) {
        id = merges_repeats ? contest::repeated_submission(transaction, request) : 0;
        id = id != 0 ? id : contest::submit(transaction, std::move(request));
    });
    return single_object(call, contest::Topic::submissions, std::to_string(id));
}

Json started_trial(const RequestContext& call, std::optional<std::string> input) {
    contest::SampleRunRequest request{
        .program = read_submission_form(call), .input = std::move(input), .tag = call.text("tag")};
    const std::string problem_id = request.program.problem_id;
    const contest::Number id = call.services.judging.sample_runs.start(call.viewer, std::move(request));
    return {{"id", std::to_string(id)}, {"problem_id", problem_id}, {"report", nullptr}};
}

// A message must not reach a team whose name only resembles the one that was meant.
std::string recipient_named(const contest::ContestState& state, const std::string& text) {
    std::vector<std::string> alike;
    std::vector<std::string> exact;
    for (const std::string& id : contest::teams_matching(state, text)) {
        const std::string& name = state.teams.at(id).name;
        if (id == text || contest::name_contains(text, name)) {
            exact.push_back(id);
        }
        if (alike.size() < 5) {
            alike.push_back(fmt::format("{} (id {})", name, id));
        }
    }
    if (exact.size() != 1) {
        throw RequestError(
            ErrorKind::invalid,
            fmt::format("{} the name or id \"{}\"", exact.empty() ? "no team has" : "several teams have",
                        excerpt(text, Bytes{60})),
            alike.empty() ? "Check it on the page Teams."
                          : fmt::format("Give the id of one of these: {}.", fmt::join(alike, ", ")));
    }
    return exact.front();
}

}  // namespace

Json handlers::submit(const RequestContext& call) {
    return stored_submission(call, false);
}

Json handlers::submit_once(const RequestContext& call) {
    return stored_submission(call, true);
}

Json handlers::start_trial(const RequestContext& call) {
    if (const auto file = std::ranges::find(call.uploads(), own_input_field, &Part::name);
        file != call.uploads().end()) {
        return started_trial(call, std::string(file->content));
    }
    const bool has_input = call.has(own_input_field) && !call.fields().at(own_input_field).is_null();
    return started_trial(call, has_input ? std::optional(call.text(own_input_field)) : std::nullopt);
}

Json handlers::try_on_samples(const RequestContext& call) {
    return started_trial(call, std::nullopt);
}

Json handlers::try_on_typed_input(const RequestContext& call) {
    // Every test's last line is ended, and people seldom end the last one that they type.
    const std::string typed = call.text(own_input_field);
    return started_trial(
        call, replace_all(typed, "\r\n", "\n") + (typed.empty() || typed.ends_with('\n') ? "" : "\n"));
}

Json handlers::clarify(const RequestContext& call) {
    for (const char* field : {"id", "time", "contest_time"}) {
        if (!call.text(field).empty()) {
            throw RequestError(ErrorKind::invalid,
                               std::string("a clarification's ") + field + " is set by the server",
                               "Leave it out.");
        }
    }
    const std::string reply_to = call.text("reply_to_id");
    const std::string recipient(trimmed(call.text("to")));
    contest::Clarification message{
        .from_team_id = call.text("from_team_id"),
        .to_team_ids = call.list(call.has("to_team_ids") ? "to_team_ids" : "to_team_id"),
        .to_group_ids = call.list("to_group_ids"),
        .reply_to = reply_to.empty() || contest::number_in(reply_to) != 0 ? contest::number_in(reply_to) : -1,
        .problem_id = call.text("problem_id"),
        .text = call.text("text")};
    contest::Number id = 0;
    call.write([&](contest::Transaction& transaction) {
        const contest::ContestState& state = transaction.state;
        if (const contest::Clarification* earlier = state.clarifications.find(message.reply_to);
            earlier != nullptr && call.viewer.is_jury()) {
            require_fresh(call, thread_facts(transaction, contest::latest_in_thread(state, *earlier)));
            message.quote =
                call.has("question") ? call.text("question") : contest::wording_to_publish(state, *earlier);
        }
        if (!recipient.empty() && call.viewer.is_jury()) {
            message.to_team_ids = {recipient_named(state, recipient)};
        }
        id = contest::clarify(transaction, message);
    });
    return single_object(call, contest::Topic::clarifications, std::to_string(id));
}

}  // namespace judge::web
