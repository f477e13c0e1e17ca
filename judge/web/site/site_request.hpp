#pragma once

#include "judge/site/people/logins.hpp"
#include "judge/web/site/hosted_contests.hpp"

namespace judge::web {

// What all requests to a site share.
struct SiteServices {
    SiteServices(site::Site& the_site, ServerServices& the_server)
        : site(the_site), server(the_server), logins(site), contests(site, server) {}

    site::Site& site;
    ServerServices& server;
    site::Logins logins;
    HostedContests contests;
};

// One request for a site's own pages, once its route and its sender are known.
class SiteRequest : public RequestFields {
public:
    SiteRequest(SiteServices& the_services, const Request& the_request, PathValues path_values)
        : RequestFields(the_services.server, the_request, std::move(path_values)), services(the_services) {}

    template <typename Look>
    auto read(Look look) const {
        return services.site.read(look);
    }
    void write(const std::function<void(const site::Sql&)>& change) const { services.site.write(change); }

    SiteServices& services;
    site::User user;
    // Where the sender is no user, but has the password of an account of this contest's own.
    std::string guest_of;
};

// Who may use a route. The site's rules check again, and decide whose contest, group or problem it is.
enum class SiteAccess { anyone, user, teacher, admin, worker };

using SiteRoute = BasicRoute<SiteRequest, SiteAccess>;

std::vector<SiteRoute> site_routes();

// The named template inside the frame. It may also use csrf, is_teacher and is_admin.
Response site_page_reply(const SiteRequest& call, const std::string& name, const std::string& title,
                         Json data);

// Goes through the contests that have an account of their own with that username, `first` before the
// others, until `use` returns without refusing. Returns that contest's id, or nothing.
std::optional<std::string> try_as_guest(SiteServices& services, const std::string& username,
                                        const std::string& first,
                                        const std::function<void(contest::Authenticator&)>& use);

}  // namespace judge::web
