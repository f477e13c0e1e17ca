#pragma once

#include "judge/base/text/json.hpp"
#include "judge/contest/accounts/authenticator.hpp"
#include "judge/contest/jobs/contest_queue.hpp"
#include "judge/contest/rules/standings.hpp"
#include "judge/web/http/http.hpp"
#include "judge/web/packages.hpp"

namespace judge::web {

struct ServiceOptions {
    std::string listening_url{};
    std::string worker_token{};  // empty if there are no workers on other machines
    bool behind_proxy = false;
    std::string base{};  // what the addresses of the contest's pages start with; it does not end in a slash
};

// The standings at one moment.
struct Board {
    std::string version;
    contest::Standings standings;
    contest::Settings settings;
    contest::Phases phases;
    Time time;
};

// The topic that wakes the open event feeds.
constexpr const char* feed_topic = "feed";

// What all requests share.
struct Services {
    Services(contest::Contest& the_contest, contest::ContestQueue& the_judging, Packages& the_packages,
             ServiceOptions the_options)
        : contest(the_contest),
          judging(the_judging),
          packages(the_packages),
          options(std::move(the_options)),
          authenticator(contest) {}

    // Refuses a group that there is not.
    std::shared_ptr<const Board> board(const contest::Viewer& viewer, const std::string& group_id = {},
                                       Cache::Age age = Cache::Age::lax);

    // Refuses while the server cannot go on without its operator.
    void require_health() const;

    contest::Contest& contest;
    contest::ContestQueue& judging;
    Packages& packages;
    ServiceOptions options;
    const queue::JobQueue* broker = nullptr;  // if there are workers on other machines
    contest::Authenticator authenticator;
    Cache cache;
    HttpCounters counters;
};

}  // namespace judge::web
