#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {

std::string next_address(const RequestFields& call) {
    const std::string next = call.text("next");
    const bool is_ours = next.starts_with('/') && !next.starts_with("//") &&
                         next.find_first_not_of(
                             "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-~?=&%+*,:") ==
                             std::string::npos;
    return is_ours ? next : "/";
}

Response go_with_session(const RequestFields& call, const std::string& address, const std::string& secret) {
    const std::chrono::seconds age = secret.empty() ? std::chrono::days(0) : contest::session_length;
    return go_to_address(call, address)
        .set("Set-Cookie",
             fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", session_cookie, secret,
                         age.count(), call.request.header("x-forwarded-proto") == "https" ? "; Secure" : ""));
}

Response first_page(const RequestContext& call) {
    if (call.viewer.role == contest::Role::runner || call.viewer.role == contest::Role::printer) {
        return redirect(call.address(call.viewer.prints() ? "/staff/printouts" : "/staff/balloons"));
    }
    if (call.viewer.is_jury()) {
        return redirect(call.address("/jury"));
    }
    const bool has_board = call.read([](const contest::View& view) { return view.sees_others(); });
    return redirect(
        call.address(call.viewer.role == contest::Role::team || !has_board ? "/problems" : "/scoreboard"));
}

Response login_page(const RequestContext& call) {
    return page_reply(call, "login", "Log in", {{"next", next_address(call)}, {"may_register", false}});
}

Response log_in(const RequestContext& call) {
    const std::string secret = call.services.authenticator.log_in(
        call.text("username"), call.text("password"), call.client_address());
    call.services.authenticator.log_out(call.session);
    return go_with_session(call, next_address(call), secret);
}

Response log_out(const RequestContext& call) {
    call.services.authenticator.log_out(call.session);
    return go_with_session(call, "/login", {});
}

}  // namespace judge::web
