#include "judge/web/routing.hpp"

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

constexpr const char* content_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src "
    "'self'; "
    "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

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

Segments segments_of(const std::string& path) {
    Segments segments = split(path, "/");
    // Older clients of DOMjudge put its version there.
    if (segments.size() > 1 && segments[0] == "api" && segments[1] == "v4") {
        segments.erase(segments.begin() + 1);
    }
    return segments;
}

std::optional<PathValues> fit_pattern(const Segments& pattern, const Segments& path) {
    const bool takes_rest = !pattern.empty() && pattern.back() == "*";
    if (takes_rest ? path.size() < pattern.size() : path.size() != pattern.size()) {
        return std::nullopt;
    }
    PathValues values;
    for (std::size_t place = 0; place < path.size(); ++place) {
        const std::string& wanted = pattern[std::min(place, pattern.size() - 1)];
        if (wanted == "*") {
            values[wanted] += "/" + path[place];
        } else if (wanted.starts_with(':')) {
            values[wanted.substr(1)] = percent_decoded(path[place]);
        } else if (wanted != path[place]) {
            return std::nullopt;
        }
    }
    return values;
}

void refuse_address() {
    throw RequestError(ErrorKind::missing, "there is nothing at this address",
                       "Check it, or start from the first page.");
}

void refuse_method(const Request& request) {
    throw RequestError(ErrorKind::wrong_method,
                       fmt::format("{} is not possible here", excerpt(request.method, Bytes{20})),
                       "See the API's description for the methods of each address.");
}

bool is_for_programs(const Request& request) {
    return request.path == "/api" || request.path.starts_with("/api/") ||
           request.path.starts_with("/worker/") || request.path == "/metrics" || request.path.empty();
}

std::optional<BasicLogin> basic_login(const Request& request) {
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
    return BasicLogin{.username = both.substr(0, colon),
                      .password = both.substr(std::min(colon + 1, both.size()))};
}

std::optional<BasicLogin> take_credentials(RequestFields& call) {
    const Request& request = call.request;
    if (!request.only_reads()) {
        require_same_origin(request);
    }
    // What changes anything needs a password in the API, and a session with its token on the pages.
    if (std::optional<BasicLogin> login = basic_login(request);
        login && (request.only_reads() || is_for_programs(request))) {
        return login;
    }
    if (request.only_reads() || !is_for_programs(request)) {
        call.session = header_parameter(request.header("cookie"), session_cookie).value_or("");
    }
    return std::nullopt;
}

void require_worker_token(const RequestFields& call) {
    const std::string& token = call.server.options.worker_token;
    if (token.empty() || !same_secret(call.request.header("authorization"), "Bearer " + token)) {
        throw RequestError(ErrorKind::unknown_user, "this needs the workers' token",
                           "Give the worker the server's token file.");
    }
}

void refuse_access(const std::string& username) {
    if (username.empty()) {
        throw RequestError(ErrorKind::unknown_user, "you are not logged in", "Log in, and try again.");
    }
    throw RequestError(ErrorKind::forbidden, fmt::format("the account {} may not do this", username),
                       "Log in as someone who may.");
}

void read_form(RequestFields& call, RouteBody body, bool needs_token) {
    call.read_body(body == RouteBody::raw);
    if (needs_token && !call.request.only_reads() && !is_for_programs(call.request) &&
        !same_secret(call.text("csrf"), call.csrf_token())) {
        throw RequestError(ErrorKind::forbidden, "this form is from an earlier login",
                           "Send it again. If that fails too, reload the page.");
    }
}

ThreadPool pool_for(const Request& request, bool needs_hashing) {
    if (is_for_programs(request) && contains(request.path, "/submissions/") &&
        contains(request.path, "/tests/")) {
        return ThreadPool::waiting;
    }
    if (needs_hashing || (!request.only_reads() && segments_of(request.path) == Segments{"login"})) {
        return ThreadPool::hashing;
    }
    return request.only_reads() ? ThreadPool::reading : ThreadPool::writing;
}

std::optional<Response> preflight_reply(const Request& request) {
    if (request.method != "OPTIONS" || !request.path.starts_with("/api")) {
        return std::nullopt;
    }
    return with_usual_headers(
        request, {.status = 204, .headers = {{"Access-Control-Allow-Headers", "Authorization"}}});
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

Response refusal_reply(const Request& request, const std::exception& error) {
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
        response = redirect(login_returning_to(request));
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
