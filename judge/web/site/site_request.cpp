#include "judge/web/site/site_request.hpp"

#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/templates.hpp"

namespace judge::web {
namespace {

Json site_navigation(const SiteRequest& call) {
    std::vector<std::pair<std::string, const char*>> links{{"/", "Contests"}, {"/archive", "Archive"}};
    if (call.user.teaches()) {
        links.insert(links.end(), {{"/manage", "Manage"}, {"/library", "Library"}, {"/groups", "Groups"}});
    }
    if (call.user.is_admin()) {
        links.insert(links.end(), {{"/users", "Users"}, {"/settings", "Site"}});
    }
    if (!call.user.id.empty()) {
        links.emplace_back("/account", "Account");
    }
    Json items = Json::array();
    for (const auto& [address, label] : links) {
        items.push_back(menu_item(address, label, (call.request.path + "/").starts_with(address + "/")));
    }
    return items;
}

}  // namespace

Response site_page_reply(const SiteRequest& call, const std::string& name, const std::string& title,
                         Json data) {
    data.update({{"base", ""},
                 {"csrf", call.csrf_token()},
                 {"is_teacher", call.user.teaches()},
                 {"is_admin", call.user.is_admin()}});
    return framed_reply(call, title, rendered(name, data),
                        {{"contest", call.read(site::settings_of).name},
                         {"user", call.user.name},
                         {"account_id", call.user.id},
                         {"now", time_text(call.services.site.now())},
                         {"navigation", site_navigation(call)}});
}

std::optional<std::string> try_as_guest(SiteServices& services, const std::string& username,
                                        const std::string& first,
                                        const std::function<void(contest::Authenticator&)>& use) {
    for (const std::string& id : services.site.read(
             [&](const site::Sql& sql) { return site::contests_with_own_account(sql, username, first); })) {
        try {
            use(services.contests.open(id)->services().authenticator);
            return id;
        } catch (const RequestError& error) {
            spdlog::debug("{} is not let into {}: {}", excerpt(username, Bytes{60}), id, error.what());
        }
    }
    return std::nullopt;
}

}  // namespace judge::web
