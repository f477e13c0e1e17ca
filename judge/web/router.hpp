#pragma once

#include "judge/web/request_context.hpp"

// The contest over HTTP: the Contest API, and pages for teams and the jury. The rules are the contest's.
//
// http/ turns connections into requests, and the Router finds each one's Route and its sender. A route is a
// line in api/api_routes.cpp or pages/page_routes.cpp. One that changes anything goes to a function of
// handlers/, which reads the fields into a typed request, calls the contest's operation, and returns JSON
// that the API sends and a page moves on from. Services holds what all requests share, and Live tells open
// pages and feeds of each commit.
namespace judge::web {

std::vector<Route> api_routes();
std::vector<Route> page_routes();

// Finds a request's route, tells who sent it, and holds them to what the route allows.
class Router final : public Handler {
public:
    explicit Router(Services& services);

    ThreadPool pool_of(const Request& request) override;
    Response refusal(const Request& request, const std::exception& error) override;
    Bytes admit(const Request& request) override;
    Response respond(const Request& request) override;

private:
    struct Match {
        const Route* route;
        std::map<std::string, std::string> values;
    };

    Match match(const Request& request) const;
    void identify(RequestContext& call, const Route& route) const;

    Services& services_;
    std::string contest_id_;
    std::vector<std::pair<Route, std::vector<std::string>>> routes_;  // with their segments
};

}  // namespace judge::web
