#pragma once

#include "judge/web/request_fields.hpp"

// What the routers of a single contest and of a site have in common.
namespace judge::web {

// A raw body is a file, unless it is a form with one.
enum class RouteBody { fields, raw };

template <typename Context, typename Who>
struct BasicRoute {
    BasicRoute(std::string the_method, std::string the_pattern, Who the_access,
               std::function<Response(Context&)> the_handle, Bytes the_largest_body = small_body,
               RouteBody the_body = RouteBody::fields)
        : method(std::move(the_method)),
          pattern(std::move(the_pattern)),
          access(the_access),
          handle(std::move(the_handle)),
          largest_body(the_largest_body),
          body(the_body) {}

    std::string method;
    std::string pattern;  // ":name" stands for one segment, and "*" for the rest
    Who access;
    std::function<Response(Context&)> handle;
    Bytes largest_body;
    RouteBody body;
};

using Segments = std::vector<std::string>;

Segments segments_of(const std::string& path);
std::optional<PathValues> fit_pattern(const Segments& pattern, const Segments& path);
[[noreturn]] void refuse_address();
[[noreturn]] void refuse_method(const Request& request);

template <typename Route>
class RouteTable {
public:
    struct Match {
        const Route& route;
        PathValues values;
    };

    explicit RouteTable(const std::vector<Route>& routes) {
        for (const Route& route : routes) {
            routes_.emplace_back(route, segments_of(route.pattern));
        }
    }

    // Nothing if no route has that path. Refuses a method that none of them has.
    std::optional<Match> find(const Request& request, const Segments& path) const {
        bool is_known = false;
        for (const auto& [route, pattern] : routes_) {
            std::optional<PathValues> values = fit_pattern(pattern, path);
            if (values && route.method == (request.only_reads() ? "GET" : request.method)) {
                return Match{.route = route, .values = std::move(*values)};
            }
            is_known = is_known || values;
        }
        if (is_known) {
            refuse_method(request);
        }
        return std::nullopt;
    }

private:
    std::vector<std::pair<Route, Segments>> routes_;
};

bool is_for_programs(const Request& request);

struct BasicLogin {
    std::string username;
    std::string password;
};

std::optional<BasicLogin> basic_login(const Request& request);
// Returns the password by which the sender is to be known, or else sets the call's session if it may go by
// one. Refuses a change that another site has sent.
std::optional<BasicLogin> take_credentials(RequestFields& call);
void require_worker_token(const RequestFields& call);
[[noreturn]] void refuse_access(const std::string& username);
// Reads the body, and for a page's form that `needs_token` checks that it is this session's.
void read_form(RequestFields& call, RouteBody body, bool needs_token);

// `needs_hashing` says whether a password of the request has to be hashed.
ThreadPool pool_for(const Request& request, bool needs_hashing);
// The answer to a browser's question before a request from another site, if this is one.
std::optional<Response> preflight_reply(const Request& request);
Response with_usual_headers(const Request& request, Response response);
Response refusal_reply(const Request& request, const std::exception& error);

}  // namespace judge::web
