#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/site/people/users.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/site/pages/site_pages.hpp"
#include "judge/web/stale_form.hpp"

namespace judge::web::site_pages {
namespace {

Json type_choices(site::UserType chosen) {
    return choices_part(
        {{"user", "User"}, {"teacher", "Teacher"}, {"admin", "Admin"}, {"blocked", "Blocked"}},
        site::name_of(chosen));
}

FormFacts user_facts(const site::User& user) {
    return {{.label = "the name", .value = user.name},
            {.label = "the type", .value = site::name_of(user.type)}};
}

FormFacts site_facts(const site::SiteSettings& settings) {
    return {{.label = "the name", .value = settings.name},
            {.label = "registration", .value = site::name_of(settings.registration)},
            {.label = "who can read the archive",
             .value = settings.archive_needs_login ? "those who are logged in" : "everyone"}};
}

}  // namespace

Response slips(const SiteRequest& call, const std::vector<contest::Credentials>& accounts,
               const std::string& back, const std::vector<std::string>& notes) {
    Json data = slips_data(call, credentials_json(accounts), {});
    data.update({{"contest", call.read(site::settings_of).name},
                 {"back", back},
                 {"back_to", "the list"},
                 {"notes", notes}});
    return site_page_reply(call, "organiser/slips", "Passwords", std::move(data));
}

Response users(const SiteRequest& call) {
    const std::vector<site::User> found =
        call.read([&](const site::Sql& sql) { return site::users_matching(sql, call.text("q")); });
    const Pager pager(call, found.size());
    Json rows = Json::array();
    for (const site::User& it : std::span(found).subspan(pager.first, pager.end - pager.first)) {
        rows.push_back({{"user_id", it.id},
                        {"username", it.username},
                        {"name", it.name},
                        {"types", type_choices(it.type)},
                        {"has_registered", it.has_registered},
                        {"seen", seen_part(user_facts(it))}});
    }
    return site_page_reply(call, "site/users", "Users",
                           {{"users", rows},
                            {"count", counted(found.size(), "user")},
                            {"q", call.text("q")},
                            {"query", query_of(call, {"q", "page"})},
                            {"pager", pager.part(query_of(call, {"q"}))}});
}

Response add_user(const SiteRequest& call) {
    const site::User user{.username = call.text("username"),
                          .name = call.text("name"),
                          .type = site::user_type_named(call.required("type"))};
    const Password password = requested_password(call);
    contest::Credentials made;
    call.write([&](const site::Sql& sql) { made = site::add_user(sql, call.user, user, password); });
    return slips(call, {made}, "/users");
}

Response edit_user(const SiteRequest& call) {
    call.write([&](const site::Sql& sql) {
        require_fresh(call, user_facts(site::user_with_id(sql, call.path("user"))));
        site::edit_user(sql, call.user, call.path("user"), call.text("name"),
                        site::user_type_named(call.required("type")));
    });
    return go_to_address(call, "/users?" + query_of(call, {"q", "page"}) + "done=saved");
}

Response reset_password(const SiteRequest& call) {
    const Password password = requested_password(call);
    contest::Credentials made;
    call.write([&](const site::Sql& sql) {
        made = site::reset_password(sql, call.user, call.path("user"), password);
    });
    return slips(call, {made}, next_address(call));
}

Response settings(const SiteRequest& call) {
    const site::SiteSettings present = call.read(site::settings_of);
    Json log = Json::array();
    for (const contest::AuditEntry& it :
         call.read([](const site::Sql& sql) { return site::latest_actions(sql, 200); })) {
        log.push_back({{"id", it.id},
                       {"moment", moment_part(it.time)},
                       {"username", it.username},
                       {"action", it.action},
                       {"detail", it.detail}});
    }
    return site_page_reply(
        call, "site/settings", "Site",
        {{"name", present.name},
         {"registrations", choices_part({{"off", "Off"}, {"code", "With a code"}, {"open", "Open to all"}},
                                        site::name_of(present.registration))},
         {"code", present.registration == site::Registration::code ? present.code : ""},
         {"archive_needs_login", present.archive_needs_login},
         {"seen", seen_part(site_facts(present))},
         {"open_contests", call.services.contests.open_contests().size() - 1},
         {"data", call.services.site.directory().native()},
         {"log", log}});
}

Response edit_settings(const SiteRequest& call) {
    call.write([&](const site::Sql& sql) {
        const site::SiteSettings present = site::settings_of(sql);
        require_fresh(call, site_facts(present));
        site::put_site_settings(sql, call.user,
                                {.name = call.text("name"),
                                 .registration = site::registration_named(call.required("registration")),
                                 .code = call.flag("renew_code") ? "" : present.code,
                                 .archive_needs_login = call.flag("archive_needs_login")});
    });
    call.services.contests.update_archive();
    return go_to_address(call, "/settings?done=saved");
}

}  // namespace judge::web::site_pages
