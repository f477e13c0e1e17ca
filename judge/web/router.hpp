#pragma once

#include "judge/web/request_context.hpp"

// The contest over HTTP: the Contest API, and pages for teams and the jury. The rules are the contest's.
//
// http/ turns connections into requests, and the Router finds each one's Route and its sender. A route is a
// line in api/api_routes.cpp or pages/page_routes.cpp. One that changes anything goes to a function of
// handlers/, which reads the fields into a typed request, calls the contest's operation, and returns JSON
// that the API sends and a page moves on from. Services holds what all requests share, and Live tells open
// pages and feeds of each commit. site/ puts many contests, and a site's own pages, behind one router.
namespace judge::web {

std::vector<Route> api_routes();
std::vector<Route> page_routes();
std::vector<Route> contest_routes();

// These are for a call whose sender is known.
void require_access(const Route& route, const RequestContext& call);
Response carry_out(const Route& route, RequestContext& call);

// For a server with a single contest: finds a request's route, and tells who sent it.
class Router final : public Handler {
public:
    explicit Router(Services& services);

    ThreadPool pool_of(const Request& request) override;
    Response refusal(const Request& request, const std::exception& error) override {
        return refusal_reply(request, error);
    }
    Bytes admit(const Request& request) override;
    Response respond(const Request& request) override;

private:
    RouteTable<Route>::Match match(const Request& request) const;
    void identify(RequestContext& call, const Route& route) const;

    Services& services_;
    std::string contest_id_;
    RouteTable<Route> routes_;
};

}  // namespace judge::web
