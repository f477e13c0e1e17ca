#pragma once

#include "judge/base/text/json.hpp"
#include "judge/contest/accounts/authenticator.hpp"
#include "judge/contest/jobs/contest_queue.hpp"
#include "judge/contest/rules/standings.hpp"
#include "judge/web/cache.hpp"
#include "judge/web/http/http_server.hpp"
#include "judge/web/packages.hpp"

namespace judge::web {

struct ServiceOptions {
    std::string listening_url{};
    std::string worker_token{};  // empty if there are no workers on other machines
    bool behind_proxy = false;
};

// What all requests share, whichever contest they are for.
struct ServerServices {
    // Refuses while the server cannot go on without its operator. `data_trouble` is empty if there is none.
    void require_health(const std::string& data_trouble) const;

    HttpServer& http;
    contest::JudgingPool& judging;
    Packages& packages;
    ServiceOptions options{};
    const queue::JobQueue* broker = nullptr;  // if there are workers on other machines
    HttpCounters counters{};
    Cache static_files{};
};

// The standings at one moment.
struct Board {
    std::string audience{};  // the same for all who see the same; empty for one team's own
    std::string version{};
    contest::Standings standings{};
    contest::Settings settings{};
    contest::Phases phases{};
    Time time{};
};

// What all requests for one contest share.
struct Services {
    Services(ServerServices& the_server, contest::Contest& the_contest, std::string the_base = {})
        : server(the_server),
          contest(the_contest),
          base(std::move(the_base)),
          judging(contest, server.judging),
          authenticator(contest) {}

    // The official standings, as far as the viewer may see them. Refuses a group that there is not.
    std::shared_ptr<const Board> board(const contest::Viewer& viewer, const std::string& group_id = {},
                                       Cache::Age age = Cache::Age::lax);
    // The same, except for a team that takes part virtually.
    std::shared_ptr<const Board> shown_board(const contest::Viewer& viewer, const std::string& group_id);

    // Of something made from a board, once for all of its audience.
    template <typename Make>
    auto made_from(const Board& board, const std::string& key, Cache::Age age, Make make) {
        return board.audience.empty() ? std::make_shared<const std::invoke_result_t<Make>>(make())
                                      : cache.get(board.audience + "/" + key, board.version, age, make);
    }

    // Under which the contest's open pages and feeds are told of news.
    std::string topic(const std::string& name) const { return base + " " + name; }

    ServerServices& server;
    contest::Contest& contest;
    const std::string
        base;  // what the addresses of the contest's pages start with; it does not end in a slash
    contest::ContestQueue judging;
    contest::Authenticator authenticator;
    Cache cache;
};

// The topic that wakes the open event feeds.
constexpr const char* feed_topic = "feed";

}  // namespace judge::web
