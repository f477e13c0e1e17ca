#pragma once

#include "judge/web/request_context.hpp"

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
