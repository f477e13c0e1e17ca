#pragma once

#include "judge/web/http/form.hpp"
#include "judge/web/services.hpp"

namespace judge::web {

// One request, once its route and its sender are known.
class RequestContext {
public:
    RequestContext(Services& the_services, const Request& the_request,
                   std::map<std::string, std::string> path_values);
    RequestContext(const RequestContext&) = delete;
    RequestContext& operator=(const RequestContext&) = delete;
    ~RequestContext();

    void read_body(bool may_be_raw);

    // What stood for ":name" in the route.
    const std::string& path(const std::string& name) const { return path_.at(name); }
    // The record that ":id" numbers.
    contest::Number number() const;

    // A field comes from the body, as JSON or as a form, or else from the query. Null counts as empty.
    bool has(const std::string& name) const;
    std::string text(const std::string& name) const;
    std::string required(const std::string& name) const;
    bool flag(const std::string& name) const;
    std::vector<std::string> list(const std::string& name) const;
    // For where a mistyped field would silently do something else.
    void allow_only(const std::vector<std::string>& names) const;
    const Json& fields() const { return *fields_; }
    const std::vector<Part>& uploads() const { return uploads_; }
    // The one file of a form, or else the body itself.
    std::string_view upload() const;

    template <typename Look>
    auto read(Look look) const {
        return services.contest.read(viewer, look);
    }
    void write(const std::function<void(contest::Transaction&)>& change) const {
        services.contest.write(viewer, change);
    }

    // Of one of the contest's pages. `page` starts with a slash.
    std::string address(const std::string& page) const { return services.options.base + page; }
    // Tied to the session, and in each of its forms.
    std::string csrf_token() const;
    std::string client_address() const;

    Services& services;
    const Request& request;
    contest::Viewer viewer;
    std::string session;  // its secret; empty without one

private:
    std::map<std::string, std::string> path_;
    std::unique_ptr<Json> fields_;
    std::vector<Part> uploads_;
};

// Who may use a route. The contest's rules check again, and decide what each viewer sees.
enum class Access {
    anyone,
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

struct Route {
    // A raw body is a file, unless it is a form with one.
    enum class Body { fields, raw };

    Route(std::string the_method, std::string the_pattern, Access the_access,
          std::function<Response(RequestContext&)> the_handle, Bytes the_largest_body = small_body,
          Body the_body = Body::fields)
        : method(std::move(the_method)),
          pattern(std::move(the_pattern)),
          access(the_access),
          handle(std::move(the_handle)),
          largest_body(the_largest_body),
          body(the_body) {}

    std::string method;
    std::string pattern;  // ":name" stands for one segment, and "*" for the rest
    Access access;
    std::function<Response(RequestContext&)> handle;
    Bytes largest_body;
    Body body;
};

constexpr const char* session_cookie = "judge_session";

}  // namespace judge::web
