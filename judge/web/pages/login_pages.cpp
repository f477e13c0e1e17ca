#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

// Never another site.
std::string next_address(const RequestContext& call) {
    const std::string next = call.text("next");
    const bool is_ours = next.starts_with('/') && !next.starts_with("//") &&
                         next.find_first_not_of(
                             "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-~?=&%+*,:") ==
                             std::string::npos;
    return is_ours ? next : "/";
}

Response with_session(const RequestContext& call, Response response, const std::string& secret) {
    const std::chrono::seconds age = secret.empty() ? std::chrono::days(0) : contest::session_length;
    return response.set(
        "Set-Cookie",
        fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", session_cookie, secret,
                    age.count(), call.request.header("x-forwarded-proto") == "https" ? "; Secure" : ""));
}

}  // namespace

Response first_page(const RequestContext& call) {
    if (call.viewer.role == contest::Role::runner || call.viewer.role == contest::Role::printer) {
        return redirect(call.address(call.viewer.prints() ? "/staff/printouts" : "/staff/balloons"));
    }
    if (call.viewer.is_jury()) {
        return redirect(call.address("/jury"));
    }
    return redirect(call.address(call.viewer.role == contest::Role::team ? "/problems" : "/scoreboard"));
}

Response login_page(const RequestContext& call) {
    return page_reply(call, "login", "Log in", {{"next", next_address(call)}});
}

Response log_in(const RequestContext& call) {
    const std::string secret = call.services.authenticator.log_in(
        call.text("username"), call.text("password"), call.client_address());
    call.services.authenticator.log_out(call.session);
    return with_session(call, go_to(call, next_address(call)), secret);
}

Response log_out(const RequestContext& call) {
    call.services.authenticator.log_out(call.session);
    return with_session(call, go_to(call, "/login"), {});
}

}  // namespace judge::web
