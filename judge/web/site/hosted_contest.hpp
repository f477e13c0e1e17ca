#pragma once

#include "judge/site/site.hpp"
#include "judge/web/api/live.hpp"

namespace judge::web {

// What the addresses of a contest's pages start with on a site.
std::string base_of_contest(const std::string& id);

// One of a site's contests while it is open. It keeps the site's list up to date with itself.
class HostedContest {
public:
    // `on_problems_change` is called when its use of problems has changed.
    HostedContest(site::Site& the_site, ServerServices& server, std::string the_id,
                  std::function<void()> on_problems_change);

    contest::Contest& contest() { return contest_; }
    Services& services() { return services_; }

    // Gives the members of its groups their teams, and takes the accounts of those who have left.
    void follow_groups();
    void tick();
    // For just before it is closed: spares the next start of the server from opening it, if that is safe.
    void settle();

private:
    std::shared_ptr<void> keep_listed();
    void mark_stale();
    void index(const contest::Commit* commit);

    site::Site& site_;
    std::string id_;
    std::function<void()> on_problems_change_;
    std::atomic<bool> is_stale_;
    std::atomic<bool> is_index_behind_;
    contest::Contest contest_;
    std::shared_ptr<void> listening_;  // before the services, through which results arrive
    Services services_;
    Live live_;
};

}  // namespace judge::web
