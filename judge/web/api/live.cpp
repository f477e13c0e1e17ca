#include "judge/web/api/live.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

constexpr Millis tick_interval{100};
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

Live::Live(Services& services, HttpServer& server) : services_(services), server_(server) {
    services_.judging.sample_runs.on_done(
        [this](const std::string& team_id) { server_.publish("team/" + team_id, notice("update")); });
    listening_ = services_.contest.listen([this](const contest::Commit& commit) { on_commit(commit); });
    clock_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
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
                board_notices_due_ = 2;
                public_update_due_ = public_update_due_ || change.topic == Topic::state ||
                                     change.topic == Topic::contest || change.topic == Topic::problems ||
                                     change.topic == Topic::clarifications;
            }
        }
    });
    for (const std::string& team_id : teams) {
        server_.publish("team/" + team_id, notice("update"));
    }
    for (const std::string& account_id : commit.logged_out) {
        server_.publish("account/" + account_id, notice("update"));
    }
    if (!commit.feed_events.empty()) {
        server_.publish(feed_topic);
    }
    jury_update_due_ = jury_update_due_ || !commit.feed_events.empty() || !commit.work.empty();
}

void Live::notify_many(const char* topic, const char* event) {
    const auto pages = static_cast<std::int64_t>(services_.counters.streams.load());
    server_.publish(topic, notice(event, std::chrono::floor<Millis>(pages * spread_per_page)));
}

void Live::run(const std::stop_token& stop) {
    for (std::uint64_t tick = 0; !stop.stop_requested(); ++tick) {
        try {
            services_.contest.tick();
        } catch (const std::exception& error) {
            if (tick % 100 == 0) {
                spdlog::error("cannot record the contest's phase: {}", error.what());
            }
        }
        if (public_update_due_.exchange(false)) {
            notify_many("all", "update");
        }
        // The queue and the workers change without any commit.
        if (tick % 30 == 0 || (tick % 5 == 0 && jury_update_due_.exchange(false))) {
            server_.publish("jury", notice("update"));
        }
        // By the clock alone, so that not even the moment tells a runner of a frozen verdict.
        if (tick % 20 == 0) {
            server_.publish("staff", notice("update"));
        }
        if (tick % 10 == 0 && board_notices_due_ > 0) {
            --board_notices_due_;
            notify_many("board", "board");
        }
        std::this_thread::sleep_for(tick_interval);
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
    Response response = reply("retry: 2000\n\n", "text/event-stream");
    response.stream = std::move(stream);
    return response;
}

}  // namespace judge::web
