#include "judge/web/api/live.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

// Pages that are told together spread their requests over so long for each open page.
constexpr std::chrono::microseconds spread_per_page{2500};

std::string notice(const char* event, Millis spread = {}) {
    return fmt::format("event: {}\ndata: {}\n\n", event, spread.count());
}

std::vector<std::string> teams_concerned(const contest::ContestState& state,
                                         const contest::FeedEvent& change) {
    const contest::Number number = contest::number_in(change.subject);
    if (change.topic == contest::Topic::submissions) {
        return {state.submissions.at(number).team_id};
    }
    if (change.topic == contest::Topic::judgements && change.audience != contest::Audience::outsiders) {
        return {state.submissions.at(state.judgements.at(number).submission).team_id};
    }
    if (change.topic == contest::Topic::teams) {
        return {change.subject};
    }
    if (change.topic != contest::Topic::clarifications) {
        return {};
    }
    const contest::Clarification& message = state.clarifications.at(number);
    std::vector<std::string> teams = message.to_team_ids;
    teams.push_back(message.from_team_id);
    for (const contest::Team& team : state.teams.all()) {
        if (std::ranges::find_first_of(team.group_ids, message.to_group_ids) != team.group_ids.end()) {
            teams.push_back(team.id);
        }
    }
    return teams;
}

}  // namespace

Live::Live(Services& services) : services_(services), told_until_(services.contest.now()) {
    services_.judging.sample_runs.on_done(
        [this](const std::string& team_id) { publish("team/" + team_id, notice("update")); });
    listening_ = services_.contest.listen([this](const contest::Commit& commit) { on_commit(commit); });
}

void Live::publish(const std::string& topic, std::string data) const {
    services_.server.http.publish(services_.topic(topic), std::move(data));
}

void Live::on_commit(const contest::Commit& commit) {
    using contest::Topic;
    std::set<std::string> teams(commit.printing_team_ids.begin(), commit.printing_team_ids.end());
    services_.contest.read({}, [&](const contest::View& view) {
        for (const contest::FeedEvent& change : commit.feed_events) {
            const std::vector<std::string> concerned = teams_concerned(view.state, change);
            teams.insert(concerned.begin(), concerned.end());
            if (change.audience != contest::Audience::insiders) {
                // Twice, since a large board may be served a moment out of date.
                board_notices_due_ = view.sees_others() ? 2 : 0;
                public_update_due_ = public_update_due_ || change.topic == Topic::state ||
                                     change.topic == Topic::contest || change.topic == Topic::problems ||
                                     change.topic == Topic::clarifications;
            }
        }
    });
    for (const std::string& team_id : teams) {
        publish("team/" + team_id, notice("update"));
    }
    for (const std::string& account_id : commit.logged_out) {
        publish("account/" + account_id, notice("update"));
    }
    if (!commit.feed_events.empty()) {
        publish(feed_topic);
    }
    jury_update_due_ = jury_update_due_ || !commit.feed_events.empty() || !commit.work.empty();
}

Millis Live::notify_many(const char* topic, const char* event) {
    const auto pages = static_cast<std::int64_t>(services_.server.counters.streams.load());
    const Millis spread = std::chrono::floor<Millis>(pages * spread_per_page);
    publish(topic, notice(event, spread));
    return spread;
}

// Deadlines and the ends of teams' own time change no record.
void Live::tell_of_passed_times() {
    services_.contest.read({}, [&](const contest::View& view) {
        const Time since = std::exchange(told_until_, view.now);
        const auto has_passed = [&](std::optional<Time> time) { return time > since && time <= view.now; };
        for (const contest::ContestProblem& problem : view.state.problems.all()) {
            public_update_due_ = public_update_due_ || has_passed(problem.terms.deadline) ||
                                 has_passed(problem.terms.late_until);
        }
        const bool is_new_minute = std::chrono::floor<std::chrono::minutes>(view.now) > since;
        for (const contest::Participation& participation : view.state.participations.all()) {
            const contest::TeamClock clock(view.state, view.state.settings, participation);
            const std::optional<contest::Window> window = clock.window();
            // The scoreboard of a virtual contest moves by itself.
            if (window && (has_passed(window->end) ||
                           (is_new_minute && clock.virtual_window() && window->contains(view.now)))) {
                publish("team/" + participation.id, notice("update"));
            }
        }
    });
}

void Live::tick() {
    const std::uint64_t tick = ticks_++;
    try {
        services_.contest.tick();
        services_.judging.offer_new_languages();
    } catch (const std::exception& error) {
        if (tick % 100 == 0) {
            spdlog::error("cannot record the contest's phase or its languages: {}", error.what());
        }
    }
    if (tick % 10 == 0) {
        tell_of_passed_times();
    }
    if (public_update_due_.exchange(false)) {
        notify_many("all", "update");
    }
    // The queue and the workers change without any commit.
    if (tick % 30 == 0 || (tick % 5 == 0 && jury_update_due_.exchange(false))) {
        publish("jury", notice("update"));
    }
    // By the clock alone, so that not even the moment tells a runner of a frozen verdict.
    if (tick % 20 == 0) {
        publish("staff", notice("update"));
    }
    // A page that is still waiting for its turn to ask would learn nothing from another notice.
    if (tick % 10 == 0 && tick >= next_board_tick_ && board_notices_due_ > 0) {
        --board_notices_due_;
        next_board_tick_ = tick + static_cast<std::uint64_t>(notify_many("board", "board") / tick_interval);
    }
}

Response page_events(const RequestContext& call) {
    Stream stream{.topics = {call.viewer.is_jury() ? "jury" : "all"}, .keep_alive = notice("ping")};
    if (!call.viewer.account_id.empty()) {
        stream.topics.push_back("account/" + call.viewer.account_id);
    }
    if (!call.viewer.team_id.empty()) {
        stream.topics.push_back("team/" + call.viewer.team_id);
    }
    if (call.viewer.role == contest::Role::runner || call.viewer.role == contest::Role::printer) {
        stream.topics.emplace_back("staff");
    }
    if (call.has("board") && !call.viewer.is_jury()) {
        stream.topics.emplace_back("board");
    }
    for (std::string& topic : stream.topics) {
        topic = call.services.topic(topic);
    }
    Response response = reply("retry: 2000\n\n", "text/event-stream");
    response.stream = std::move(stream);
    return response;
}

}  // namespace judge::web
