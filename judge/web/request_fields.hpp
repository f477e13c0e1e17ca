#pragma once

#include "judge/web/http/form.hpp"
#include "judge/web/services.hpp"

namespace judge::web {

constexpr const char* session_cookie = "judge_session";

using PathValues = std::map<std::string, std::string>;

// One request, once its route is known.
class RequestFields {
public:
    RequestFields(ServerServices& the_server, const Request& the_request, PathValues path_values);
    RequestFields(const RequestFields&) = delete;
    RequestFields& operator=(const RequestFields&) = delete;
    ~RequestFields();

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
    // Nothing if it is empty.
    std::optional<Time> time(const std::string& name) const;
    std::optional<Millis> span(const std::string& name) const;
    std::vector<std::string> list(const std::string& name) const;
    // For where a mistyped field would silently do something else.
    void allow_only(const std::vector<std::string>& names) const;
    const Json& fields() const { return *fields_; }
    const std::vector<Part>& uploads() const { return uploads_; }
    // The one file of a form, or else the body itself.
    std::string_view upload() const;

    // Tied to the session, and in each of its forms.
    std::string csrf_token() const;
    std::string client_address() const;

    ServerServices& server;
    const Request& request;
    std::string session;  // its secret; empty without one

private:
    PathValues path_;
    std::unique_ptr<Json> fields_;
    std::vector<Part> uploads_;
};

}  // namespace judge::web
