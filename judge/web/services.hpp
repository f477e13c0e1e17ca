#pragma once

#include "judge/base/text/json.hpp"
#include "judge/contest/dispatcher.hpp"
#include "judge/contest/accounts/authenticator.hpp"
#include "judge/contest/rules/standings.hpp"
#include "judge/web/http/http.hpp"
#include "judge/web/packages.hpp"

namespace judge::web {

struct SiteOptions {
    std::string worker_token{};  // empty if there are no workers on other machines
    bool behind_proxy = false;
};

// The standings at one moment.
struct Board {
    std::string version;
    contest::Standings standings;
    contest::Settings settings;
    contest::Phases phases;
    contest::Time time;
};

// What all requests share.
struct Site {
    Site(contest::Contest& the_contest, contest::Dispatcher& the_dispatcher, Packages& the_packages,
         SiteOptions the_options)
        : contest(the_contest),
          dispatcher(the_dispatcher),
          packages(the_packages),
          options(std::move(the_options)),
          gate(contest) {}

    // Refuses a group that there is not.
    std::shared_ptr<const Board> board(const contest::Viewer& viewer, const std::string& group_id = {},
                                       Memo::Age age = Memo::Age::lax);

    // Refuses while the server cannot go on without its operator.
    void require_health() const;

    contest::Contest& contest;
    contest::Dispatcher& dispatcher;
    Packages& packages;
    SiteOptions options;
    const contest::JobQueue* broker = nullptr;  // if there are workers on other machines
    contest::Gate gate;
    Memo memo;
    HttpCounters counters;
};

}  // namespace judge::web
