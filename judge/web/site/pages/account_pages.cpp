#include <nlohmann/json.hpp>

#include "judge/site/people/groups.hpp"
#include "judge/site/people/users.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/site/pages/site_pages.hpp"

namespace judge::web::site_pages {
namespace {

site::Login login_in(const SiteRequest& call) {
    return {.username = call.text("username"),
            .password = call.text("password"),
            .address = call.client_address()};
}

// The form has the contest of the page that it was on, where a guest's session is kept.
void end_present_session(const SiteRequest& call) {
    if (!call.user.id.empty()) {
        call.services.logins.end_session(call.session);
    } else if (const std::string id = call.text("contest_id"); !id.empty() && !call.session.empty()) {
        call.services.contests.open(id)->services().authenticator.log_out(call.session);
    }
}

void require_repeated(const SiteRequest& call, const char* field) {
    if (call.has("again") && call.text("again") != call.text(field)) {
        throw RequestError(ErrorKind::invalid, "the two new passwords differ", "Type the same one twice.");
    }
}

void follow_groups_of(const SiteRequest& call, const std::string& code) {
    if (const auto group =
            call.read([&](const site::Sql& sql) { return site::group_with_code(sql, code); })) {
        call.services.contests.follow_group(group->id);
    }
}

}  // namespace

Response login(const SiteRequest& call) {
    return site_page_reply(
        call, "login", "Log in",
        {{"next", next_address(call)},
         {"may_register", call.read(site::settings_of).registration != site::Registration::off}});
}

Response log_in(const SiteRequest& call) {
    const site::Login given = login_in(call);
    std::string next = next_address(call);
    std::string secret;
    try {
        secret = call.services.logins.start_session(call.services.logins.check(given));
    } catch (const RequestError&) {
        const Segments path = segments_of(next.substr(0, next.find('?')));
        const std::string meant = path.size() >= 2 && path[0] == "contests" ? path[1] : "";
        const std::optional<std::string> id =
            try_as_guest(call.services, given.username, meant, [&](contest::Authenticator& own) {
                secret = own.log_in(given.username, given.password, given.address);
            });
        if (!id) {
            throw;
        }
        next = *id == meant ? next : base_of_contest(*id) + "/";
    }
    end_present_session(call);
    return go_with_session(call, next, secret);
}

Response log_out(const SiteRequest& call) {
    end_present_session(call);
    return go_with_session(call, "/login", {});
}

Response registration(const SiteRequest& call) {
    const site::Registration kind = call.read(site::settings_of).registration;
    return site_page_reply(call, "site/register", "Register",
                           {{"is_off", kind == site::Registration::off},
                            {"needs_code", kind == site::Registration::code},
                            {"code", call.text("code")},
                            {"code_query", percent_encoded(call.text("code"))}});
}

Response register_user(const SiteRequest& call) {
    require_repeated(call, "password");
    const site::User user = call.services.logins.register_user(
        {.login = login_in(call), .name = call.text("name"), .code = call.text("code")});
    follow_groups_of(call, call.text("code"));
    end_present_session(call);
    return go_with_session(call, "/", call.services.logins.start_session(user));
}

Response account(const SiteRequest& call) {
    Json names = Json::array();
    for (const site::UserGroup& it :
         call.read([&](const site::Sql& sql) { return site::groups_with_member(sql, call.user.id); })) {
        names.push_back(it.name);
    }
    return site_page_reply(call, "site/account", "Account",
                           {{"name", call.user.name},
                            {"username", call.user.username},
                            {"type", site::name_of(call.user.type)},
                            {"groups", names},
                            {"code", call.text("code")}});
}

Response change_password(const SiteRequest& call) {
    require_repeated(call, "new_password");
    site::Login present = login_in(call);
    present.username = call.user.username;
    const site::User user = call.services.logins.change_password(present, call.text("new_password"));
    return go_with_session(call, "/account?done=password", call.services.logins.start_session(user));
}

Response join_group(const SiteRequest& call) {
    call.write([&](const site::Sql& sql) { site::join_group(sql, call.user, call.text("code")); });
    follow_groups_of(call, call.text("code"));
    return go_to_address(call, "/account?done=joined");
}

}  // namespace judge::web::site_pages
