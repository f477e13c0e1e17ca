#pragma once

#include "judge/web/routing.hpp"

namespace judge::web {

// What a contest's pages and feeds need to know of the site that it is in.
struct SiteConnection {
    std::string name{};
    bool viewer_manages = false;
    // Whether the sender is still who they were, for a stream that outlasts its request.
    std::function<bool()> is_viewer_unchanged{};
};

// One request to a contest, once its route and its sender are known.
class RequestContext : public RequestFields {
public:
    RequestContext(Services& the_services, const Request& the_request, PathValues path_values)
        : RequestFields(the_services.server, the_request, std::move(path_values)), services(the_services) {}

    template <typename Look>
    auto read(Look look) const {
        return services.contest.read(viewer, look);
    }
    void write(const std::function<void(contest::Transaction&)>& change) const {
        services.contest.write(viewer, change);
    }

    // Of one of the contest's pages. `page` starts with a slash.
    std::string address(const std::string& page) const { return services.base + page; }

    Services& services;
    contest::Viewer viewer;
    std::optional<SiteConnection> site;
};

// Who may use a route. The contest's rules check again, and decide what each viewer sees.
enum class Access {
    always,  // it shows nothing of the contest
    anyone,  // who may see the contest
    account,
    team,
    team_or_admin,
    team_or_jury,
    runner_or_jury,
    printer_or_jury,
    team_printer_or_jury,
    jury,
    admin,
    worker,
};

using Route = BasicRoute<RequestContext, Access>;

}  // namespace judge::web
