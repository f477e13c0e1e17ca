#pragma once

#include "judge/web/site/site_request.hpp"

namespace judge::web {

// Those of a contest that it has on a site too. The others are the whole server's.
std::vector<Route> hosted_routes();

// For a site: sends a request to one of the site's own pages, or tells who its sender is in the contest that
// it is for. A contest's pages are under /contests/ID, the archive's under /archive, and the API is where it
// always is.
class SiteRouter final : public Handler {
public:
    explicit SiteRouter(SiteServices& services);

    ThreadPool pool_of(const Request& request) override;
    Response refusal(const Request& request, const std::exception& error) override {
        return refusal_reply(request, error);
    }
    Bytes admit(const Request& request) override;
    Response respond(const Request& request) override;

private:
    // Calls `use` with the route and the call, once the sender has been let in.
    template <typename Use>
    auto with_call(const Request& request, Use use);
    void identify(SiteRequest& call, SiteAccess access) const;

    SiteServices& services_;
    RouteTable<SiteRoute> site_routes_;
    RouteTable<Route> contest_routes_;
};

}  // namespace judge::web
