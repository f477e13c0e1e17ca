#include "judge/web/router.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/stale_form.hpp"

namespace judge::web {
namespace {

using contest::Role;

constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src "
    "'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

bool is_for_programs(const Request& request) {
    return request.path == "/api" || request.path.starts_with("/api/") ||
           request.path.starts_with("/worker/") || request.path == "/metrics" || request.path.empty();
}

struct Login {
    std::string username;
    std::string password;
};

std::optional<Login> basic_login(const Request& request) {
    const std::string header = request.header("authorization");
    if (!lower_case(header).starts_with("basic ")) {
        return std::nullopt;
    }
    std::string both = from_base64(header.substr(6)).value_or("");
    // Python's requests sends Latin-1.
    if (!is_utf8(both)) {
        both = to_utf8(both, "ISO-8859-1");
    }
    const std::size_t colon = std::min(both.find(':'), both.size());
    return Login{.username = both.substr(0, colon),
                 .password = both.substr(std::min(colon + 1, both.size()))};
}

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
            return access == Access::anyone;
    }
}

// A browser says where a request comes from; other clients have no cookies or passwords to be borrowed.
void require_same_origin(const Request& request) {
    const std::string site = request.header("sec-fetch-site");
    const std::string origin = request.header("origin");
    const bool is_ours = site.empty() ? origin.empty() || origin.ends_with("://" + request.header("host"))
                                      : site == "same-origin" || site == "none";
    if (!is_ours) {
        throw RequestError(ErrorKind::forbidden, "this request came from another site",
                           "Use the contest's own pages.");
    }
}

Response with_usual_headers(const Request& request, Response response) {
    const auto add = [&](const char* name, const char* value) {
        if (std::ranges::none_of(response.headers,
                                 [&](const auto& header) { return header.first == name; })) {
            response.headers.emplace_back(name, value);
        }
    };
    add("Content-Security-Policy", content_policy);
    add("X-Content-Type-Options", "nosniff");
    add("Referrer-Policy", "same-origin");
    add("Cache-Control", "no-store");
    if (request.path.starts_with("/api")) {
        add("Access-Control-Allow-Origin", "*");
    }
    if (response.stream) {
        add("X-Accel-Buffering", "no");
    }
    return response;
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
    call.services.packages.restore();
    return route.handle(call);
}

int status_of(const std::exception& error, const Diagnostic& cause) {
    if (const auto* refusal = dynamic_cast<const RequestError*>(&error)) {
        return static_cast<int>(refusal->kind());
    }
    if (dynamic_cast<const InputError*>(&error) != nullptr) {
        return cause.code == "too-large" ? 413 : 400;
    }
    return cause.code == "disk-full" ? 507 : 500;
}

}  // namespace

Router::Router(Services& services)
    : services_(services),
      contest_id_(
          services.contest.read({}, [](const contest::View& view) { return view.state.settings.id; })) {
    for (const std::vector<Route>& routes : {api_routes(), page_routes()}) {
        for (const Route& route : routes) {
            routes_.emplace_back(route, split(route.pattern, "/"));
        }
    }
}

Router::Match Router::match(const Request& request) const {
    std::vector<std::string> segments = split(request.path, "/");
    // Older clients of DOMjudge put its version there.
    if (segments.size() > 1 && segments[0] == "api" && segments[1] == "v4") {
        segments.erase(segments.begin() + 1);
    }
    bool is_known = false;
    for (const auto& [route, pattern] : routes_) {
        Match found{.route = &route, .values = {}};
        const bool takes_rest = route.pattern.ends_with('*');
        bool fits = takes_rest ? segments.size() >= pattern.size() : segments.size() == pattern.size();
        for (std::size_t place = 0; fits && place < segments.size(); ++place) {
            const std::string& wanted = pattern[std::min(place, pattern.size() - 1)];
            if (wanted == "*") {
                found.values[wanted] += "/" + segments[place];
            } else if (wanted.starts_with(':')) {
                found.values[wanted.substr(1)] = percent_decoded(segments[place]);
            } else {
                fits = wanted == segments[place];
            }
        }
        if (fits && found.values.contains("contest") && found.values["contest"] != contest_id_) {
            contest::refuse_missing("contest", found.values["contest"]);
        }
        if (fits && route.method == (request.only_reads() ? "GET" : request.method)) {
            return found;
        }
        is_known = is_known || fits;
    }
    if (is_known) {
        throw RequestError(ErrorKind::wrong_method,
                           fmt::format("{} is not possible here", excerpt(request.method, Bytes{20})),
                           "See the API's description for the methods of each address.");
    }
    throw RequestError(ErrorKind::missing, "there is nothing at this address",
                       "Check it, or start from the first page.");
}

void Router::identify(RequestContext& call, const Route& route) const {
    const Request& request = call.request;
    if (route.access == Access::worker) {
        if (services_.options.worker_token.empty() ||
            !same_secret(request.header("authorization"), "Bearer " + services_.options.worker_token)) {
            throw RequestError(ErrorKind::unknown_user, "this needs the workers' token",
                               "Give the worker the server's token file.");
        }
        return;
    }
    if (!request.only_reads()) {
        require_same_origin(request);
    }
    // What changes anything needs a password in the API, and a session with its token on the pages.
    if (const std::optional<Login> login = basic_login(request);
        login && (request.only_reads() || is_for_programs(request))) {
        call.viewer = services_.authenticator.check(login->username, login->password, call.client_address());
    } else if (request.only_reads() || !is_for_programs(request)) {
        call.session = header_parameter(request.header("cookie"), session_cookie).value_or("");
        call.viewer =
            call.session.empty() ? contest::Viewer{} : services_.authenticator.viewer_in(call.session);
    }
    if (!allows(route.access, call.viewer)) {
        if (call.viewer.role == Role::visitor) {
            throw RequestError(ErrorKind::unknown_user, "you are not logged in", "Log in, and try again.");
        }
        throw RequestError(ErrorKind::forbidden,
                           fmt::format("the account {} may not do this", call.viewer.username),
                           "Log in as someone who may.");
    }
}

ThreadPool Router::pool_of(const Request& request) {
    if (is_for_programs(request) && contains(request.path, "/submissions/") &&
        contains(request.path, "/tests/")) {
        return ThreadPool::waiting;
    }
    const std::optional<Login> login = basic_login(request);
    const bool is_login_form =
        !request.only_reads() && split(request.path, "/") == std::vector<std::string>{"login"};
    if (is_login_form || (login && !services_.authenticator.remembers(login->username, login->password))) {
        return ThreadPool::hashing;
    }
    return request.only_reads() ? ThreadPool::reading : ThreadPool::writing;
}

Bytes Router::admit(const Request& request) {
    Match found = match(request);
    RequestContext call(services_, request, std::move(found.values));
    identify(call, *found.route);
    return found.route->largest_body;
}

Response Router::respond(const Request& request) {
    if (request.method == "OPTIONS" && request.path.starts_with("/api")) {
        return with_usual_headers(
            request, {.status = 204, .headers = {{"Access-Control-Allow-Headers", "Authorization"}}});
    }
    Match found = match(request);
    const Route& route = *found.route;
    RequestContext call(services_, request, std::move(found.values));
    identify(call, route);
    call.read_body(route.body == Route::Body::raw);
    if (!request.only_reads() && !is_for_programs(request) && route.access != Access::anyone &&
        !same_secret(call.text("csrf"), call.csrf_token())) {
        throw RequestError(ErrorKind::forbidden, "this form is from an earlier login",
                           "Send it again. If that fails too, reload the page.");
    }
    if (route.pattern == "/health") {
        services_.require_health();
    }
    Response response = handle(route, call);
    if (response.stream) {
        response.stream->yields = call.viewer.role == Role::visitor && route.access != Access::worker;
    }
    return with_usual_headers(request, std::move(response));
}

Response Router::refusal(const Request& request, const std::exception& error) {
    Diagnostic cause = diagnose(error);
    const int status = status_of(error, cause);
    if (status >= 500) {
        spdlog::error("{} {}: {}", printable_line(request.method), printable_line(request.path),
                      error.what());
    }
    if (status == 500) {
        cause = {.code = "server-error",
                 .message = "the server failed",
                 .hint = "Tell the jury; its log has the cause."};
    } else if (status == 507) {
        cause = contest::full_disk().diagnostic();
    }
    Response response;
    if (is_for_programs(request) || request.header("accept") == json_type) {
        Json body{{"code", status}, {"message", cause.located_message()}, {"hint", cause.hint}};
        if (const auto* stale = dynamic_cast<const StaleForm*>(&error)) {
            body["seen"] = stale->seen();
        }
        response = json_reply(body, status);
    } else if (status == 401 && request.only_reads()) {
        response = redirect(services_.options.base + login_returning_to(request));
    } else {
        response = error_page(status, cause);
    }
    if (status == 401 && is_for_programs(request)) {
        response.set("WWW-Authenticate", R"(Basic realm="judge", charset="UTF-8")");
    } else if (status == 429 || status == 503) {
        response.set("Retry-After", status == 429 ? "60" : "5");
    }
    return with_usual_headers(request, std::move(response));
}

}  // namespace judge::web
