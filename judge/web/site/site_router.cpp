#include "judge/web/site/site_router.hpp"

#include <algorithm>

#include "judge/site/access.hpp"
#include "judge/site/library/archive.hpp"
#include "judge/web/router.hpp"
#include "judge/web/site/contest_entry.hpp"

namespace judge::web {
namespace {

struct ContestAddress {
    std::string id;
    Segments path;  // as a single contest would have it
};

std::optional<ContestAddress> contest_address_in(const Segments& path) {
    if (path.size() >= 3 && path[0] == "api" && path[1] == "contests") {
        return ContestAddress{.id = percent_decoded(path[2]), .path = path};
    }
    std::optional<ContestAddress> page;
    if (!path.empty() && path[0] == "archive") {
        page = {.id = site::archive_id, .path = {path.begin() + 1, path.end()}};
    } else if (path.size() >= 2 && path[0] == "contests" && path[1] != site::archive_id &&
               contest::is_identifier(path[1])) {
        page = {.id = path[1], .path = {path.begin() + 2, path.end()}};
    }
    // The API has other rules for passwords and tokens, which go by the whole path.
    return page && !page->path.empty() && page->path[0] == "api" ? std::nullopt : page;
}

bool site_allows(SiteAccess access, const site::User& user) {
    switch (access) {
        case SiteAccess::user:
            return !user.id.empty();
        case SiteAccess::teacher:
            return user.teaches();
        case SiteAccess::admin:
            return user.is_admin();
        default:
            return access == SiteAccess::anyone;
    }
}

// A client asks for the list of contests before it knows which one its account is for.
void identify_by_password(SiteRequest& call, const BasicLogin& login) {
    const site::Login given{
        .username = login.username, .password = login.password, .address = call.client_address()};
    const auto is_guest = [&](bool only_if_remembered) {
        const auto check = [&](contest::Authenticator& own) {
            if (only_if_remembered && !own.remembers(given.username, given.password)) {
                contest::refuse_password();
            }
            own.check(given.username, given.password, given.address);
        };
        call.guest_of = try_as_guest(call.services, given.username, {}, check).value_or("");
        return !call.guest_of.empty();
    };
    // Or a guest who asks often would lock out the user of the same name.
    if (!call.services.logins.remembers(given.username, given.password) && is_guest(true)) {
        return;
    }
    try {
        call.user = call.services.logins.check(given);
    } catch (const RequestError&) {
        if (!is_guest(false)) {
            throw;
        }
    }
}

Response carry_out(const SiteRoute& route, SiteRequest& call) {
    read_form(call, route.body, route.access != SiteAccess::anyone);
    return with_usual_headers(call.request, route.handle(call));
}

}  // namespace

std::vector<Route> hosted_routes() {
    std::vector<Route> routes = api_routes();
    std::erase_if(routes, [](const Route& it) { return !it.pattern.starts_with("/api/contests/"); });
    std::ranges::copy_if(page_routes(), std::back_inserter(routes), [](const Route& it) {
        return it.access != Access::always && it.pattern != "/logout";
    });
    return routes;
}

SiteRouter::SiteRouter(SiteServices& services)
    : services_(services), site_routes_(site_routes()), contest_routes_(hosted_routes()) {}

void SiteRouter::identify(SiteRequest& call, SiteAccess access) const {
    if (access == SiteAccess::worker) {
        require_worker_token(call);
        return;
    }
    if (const std::optional<BasicLogin> login = take_credentials(call)) {
        identify_by_password(call, *login);
    } else {
        call.user = services_.logins.user_in_session(call.session);
    }
    if (!site_allows(access, call.user)) {
        refuse_access(call.user.username);
    }
}

template <typename Use>
auto SiteRouter::with_call(const Request& request, Use use) {
    const Segments path = segments_of(request.path);
    if (auto own = site_routes_.find(request, path)) {
        SiteRequest call(services_, request, std::move(own->values));
        identify(call, own->route.access);
        return use(own->route, call, nullptr);
    }
    const std::optional<ContestAddress> address = contest_address_in(path);
    auto found = address ? contest_routes_.find(request, address->path) : std::nullopt;
    if (!address || !found) {
        refuse_address();
    }
    const std::shared_ptr<HostedContest> hosted = services_.contests.open(address->id);
    RequestContext call(hosted->services(), request, std::move(found->values));
    enter_contest(services_, address->id, found->route, call);
    return use(found->route, call, hosted);
}

ThreadPool SiteRouter::pool_of(const Request& request) {
    const Segments path = segments_of(request.path);
    const bool is_password_form =
        !request.only_reads() && (path == Segments{"register"} || path == Segments{"account", "password"});
    const std::optional<BasicLogin> login = basic_login(request);
    if (!login || services_.logins.remembers(login->username, login->password)) {
        return pool_for(request, is_password_form);
    }
    const std::optional<ContestAddress> address = contest_address_in(path);
    const std::shared_ptr<HostedContest> hosted = address ? services_.contests.peek(address->id) : nullptr;
    return pool_for(request,
                    !hosted || !hosted->services().authenticator.remembers(login->username, login->password));
}

Bytes SiteRouter::admit(const Request& request) {
    return with_call(request, [](const auto& route, const auto&, const auto&) { return route.largest_body; });
}

Response SiteRouter::respond(const Request& request) {
    if (std::optional<Response> preflight = preflight_reply(request)) {
        return std::move(*preflight);
    }
    return with_call(request,
                     [](const auto& route, auto& call, const std::shared_ptr<HostedContest>& hosted) {
                         Response response = carry_out(route, call);
                         if (response.stream) {
                             response.stream->keeps = hosted;
                         }
                         return response;
                     });
}

}  // namespace judge::web
