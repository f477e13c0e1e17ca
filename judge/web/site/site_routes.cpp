#include "judge/contest/import/roster.hpp"
#include "judge/web/api/server_replies.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/assets.hpp"
#include "judge/web/site/pages/site_pages.hpp"

namespace judge::web {

std::vector<SiteRoute> site_routes() {
    using enum SiteAccess;
    namespace page = site_pages;
    const auto to_archive = [](const SiteRequest&) { return redirect("/archive"); };
    const auto to_login = [](const SiteRequest& call) {
        return redirect("/login?next=" + percent_encoded(base_of_contest(call.path("contest"))));
    };
    const auto health = [](const SiteRequest& call) {
        return health_reply(call, call.services.site.trouble());
    };
    const Bytes roster_form = contest::largest_roster + small_body;
    return {
        {"GET", "/health", anyone, health},
        {"GET", "/metrics", admin, metrics},
        {"GET", "/worker/files/:hash", worker, worker_file},
        {"PUT", "/worker/files/:hash", worker, take_worker_file, contest::largest_test_file, RouteBody::raw},
        {"GET", "/api", anyone, api_information},
        {"GET", "/api/contests", anyone, page::contest_list},
        {"GET", "/static/*", anyone, static_file},

        {"GET", "/", anyone, page::home},
        {"GET", "/archive", anyone, page::archive},
        // A list of its own stands for these, which would not suit hundreds of problems.
        {"GET", "/archive/problems", anyone, to_archive},
        {"GET", "/archive/scoreboard", anyone, to_archive},
        {"GET", "/archive/booklet.pdf", anyone, to_archive},

        {"GET", "/login", anyone, page::login},
        {"GET", "/contests/:contest/login", anyone, to_login},
        {"POST", "/login", anyone, page::log_in},
        {"POST", "/logout", anyone, page::log_out},
        {"GET", "/register", anyone, page::registration},
        {"POST", "/register", anyone, page::register_user},
        {"GET", "/account", user, page::account},
        {"POST", "/account/password", user, page::change_password},
        {"POST", "/account/groups", user, page::join_group},

        {"GET", "/manage", teacher, page::managed_contests},
        {"POST", "/manage", teacher, page::create_contest},
        {"GET", "/manage/:contest", teacher, page::managed_contest},
        {"POST", "/manage/:contest/copy", teacher, page::copy_contest},
        {"POST", "/manage/:contest/archive", teacher, page::archive_contest},
        {"POST", "/manage/:contest/owner", admin, page::set_owner},
        {"POST", "/manage/:contest/problems", teacher, page::add_problem},
        {"POST", "/manage/:contest/groups", teacher, page::add_contest_group},
        {"POST", "/manage/:contest/groups/:id/remove", teacher, page::remove_contest_group},
        {"POST", "/manage/:contest/members", teacher, page::add_members},
        {"POST", "/manage/:contest/members/:user/remove", teacher, page::remove_member},

        {"GET", "/library", teacher, page::library},
        {"POST", "/library", teacher, page::upload_problem, largest_package},
        {"POST", "/library/:problem", teacher, page::edit_problem},
        {"POST", "/library/:problem/remove", teacher, page::remove_problem},

        {"GET", "/groups", teacher, page::groups},
        {"POST", "/groups", teacher, page::create_group},
        {"POST", "/roster", teacher, page::import_roster, roster_form},
        {"GET", "/groups/:id", teacher, page::group},
        {"POST", "/groups/:id/remove", teacher, page::remove_group},
        {"POST", "/groups/:id/code", teacher, page::renew_code},
        {"POST", "/groups/:id/members", teacher, page::add_to_group},
        {"POST", "/groups/:id/members/:user/remove", teacher, page::remove_from_group},
        {"GET", "/groups/:id/gradebook", teacher, page::gradebook},
        {"GET", "/groups/:id/gradebook.csv", teacher, page::gradebook_csv},
        {"POST", "/users/:user/password", teacher, page::reset_password},

        {"GET", "/users", admin, page::users},
        {"POST", "/users", admin, page::add_user},
        {"POST", "/users/:user", admin, page::edit_user},
        {"GET", "/settings", admin, page::settings},
        {"POST", "/settings", admin, page::edit_settings},
    };
}

}  // namespace judge::web
