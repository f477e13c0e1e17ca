#include "judge/web/router.hpp"

namespace judge::web {
namespace {

using contest::Role;

bool allows(Access access, const contest::Viewer& viewer) {
    switch (access) {
        case Access::account:
            return viewer.role != Role::visitor;
        case Access::team:
            return viewer.role == Role::team;
        case Access::team_or_admin:
            return viewer.role == Role::team || viewer.role == Role::admin;
        case Access::team_or_jury:
            return viewer.role == Role::team || viewer.is_jury();
        case Access::runner_or_jury:
            return viewer.carries_balloons();
        case Access::printer_or_jury:
            return viewer.prints();
        case Access::team_printer_or_jury:
            return viewer.role == Role::team || viewer.prints();
        case Access::jury:
            return viewer.is_jury();
        case Access::admin:
            return viewer.role == Role::admin;
        default:
            return access == Access::anyone || access == Access::always;
    }
}

// Pages remember where a package's files are, and those may have been deleted since.
Response handle(const Route& route, RequestContext& call) {
    try {
        return route.handle(call);
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::no_such_file_or_directory || !call.request.only_reads()) {
            throw;
        }
    }
    call.server.packages.restore(package_hashes_of(call.services.contest));
    return route.handle(call);
}

}  // namespace

std::vector<Route> contest_routes() {
    std::vector<Route> routes = api_routes();
    std::ranges::move(page_routes(), std::back_inserter(routes));
    return routes;
}

void require_access(const Route& route, const RequestContext& call) {
    const bool is_outside = route.access != Access::always &&
                            !call.read([](const contest::View& view) { return view.sees_contest(); });
    if (is_outside || !allows(route.access, call.viewer)) {
        refuse_access(call.viewer.username);
    }
}

Response carry_out(const Route& route, RequestContext& call) {
    read_form(call, route.body, route.access != Access::always);
    Response response = handle(route, call);
    if (response.stream) {
        response.stream->yields = call.viewer.role == Role::visitor && route.access != Access::worker;
    }
    return with_usual_headers(call.request, std::move(response));
}

Router::Router(Services& services)
    : services_(services),
      contest_id_(
          services.contest.read({}, [](const contest::View& view) { return view.state.settings.id; })),
      routes_(contest_routes()) {}

RouteTable<Route>::Match Router::match(const Request& request) const {
    std::optional<RouteTable<Route>::Match> found = routes_.find(request, segments_of(request.path));
    if (!found) {
        refuse_address();
    }
    if (found->values.contains("contest") && found->values["contest"] != contest_id_) {
        contest::refuse_missing("contest", found->values["contest"]);
    }
    return std::move(*found);
}

void Router::identify(RequestContext& call, const Route& route) const {
    if (route.access == Access::worker) {
        require_worker_token(call);
        return;
    }
    if (const std::optional<BasicLogin> login = take_credentials(call)) {
        call.viewer = services_.authenticator.check(login->username, login->password, call.client_address());
    } else if (!call.session.empty()) {
        call.viewer = services_.authenticator.viewer_in(call.session);
    }
    require_access(route, call);
}

ThreadPool Router::pool_of(const Request& request) {
    const std::optional<BasicLogin> login = basic_login(request);
    return pool_for(request, login && !services_.authenticator.remembers(login->username, login->password));
}

Bytes Router::admit(const Request& request) {
    auto [route, values] = match(request);
    RequestContext call(services_, request, std::move(values));
    identify(call, route);
    return route.largest_body;
}

Response Router::respond(const Request& request) {
    if (std::optional<Response> preflight = preflight_reply(request)) {
        return std::move(*preflight);
    }
    auto [route, values] = match(request);
    RequestContext call(services_, request, std::move(values));
    identify(call, route);
    return carry_out(route, call);
}

}  // namespace judge::web
