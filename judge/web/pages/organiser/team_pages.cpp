#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/codecs/csv.hpp"
#include "judge/base/text/text.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {

Response teams_page(const RequestContext& call) {
    const std::string sought = lower_case(trimmed(call.text("q")));
    return page_reply(call, "organiser/teams", "Teams", call.read([&](const contest::View& view) {
        const contest::ContestState& state = view.state;
        std::unordered_map<std::string_view, std::vector<const contest::Account*>> accounts;
        for (const contest::Account& account : state.accounts.all()) {
            if (view.sees(account)) {
                accounts[account.team_id].push_back(&account);
            }
        }
        const auto accounts_of = [&](const std::string& team_id) {
            Json list = Json::array();
            for (const contest::Account* account : accounts[team_id]) {
                list.push_back(
                    {{"account_id", account->id}, {"username", account->username}, {"type", account->type}});
            }
            return list;
        };
        std::vector<const contest::Team*> found;
        for (const contest::Team& team : state.teams.all()) {
            if (sought.empty() || contains(lower_case(team.id + " " + team.name), sought)) {
                found.push_back(&team);
            }
        }
        const Pager pager(call, found.size());
        Json teams = Json::array();
        for (const contest::Team* team : std::span(found).subspan(pager.first, pager.end - pager.first)) {
            const contest::Organization* organization = state.organizations.find(team->organization_id);
            teams.push_back({{"id", team->id},
                             {"name", team->name},
                             {"organization", organization != nullptr ? organization->name : ""},
                             {"hidden", team->hidden},
                             {"disqualified", team->disqualified},
                             {"submissions", state.submissions_of(team->id).size()},
                             {"accounts", accounts_of(team->id)}});
        }
        return Json{{"q", call.text("q")},
                    {"has_teams", !state.teams.all().empty()},
                    {"teams", teams},
                    {"others", accounts_of({})},
                    {"pager", pager.part(query_of(call, {"q"}))}};
    }));
}

Response roster_page(const RequestContext& call) {
    Json data = handlers::preview_roster(call);
    data.update({{"count", counted(data["teams"].size(), "team")},
                 {"has_unused_columns", !data["unused_columns"].empty()},
                 {"encoding", call.text("encoding")},
                 {"base64", to_base64(call.upload())}});
    return page_reply(call, "organiser/roster", "Roster preview", std::move(data));
}

Response slips_page(const RequestContext& call, Json slips) {
    std::string csv = "\uFEFF" + csv_line({"username", "password", "name"});
    for (const Json& slip : slips["accounts"]) {
        csv += csv_line({slip["username"], slip["password"], slip["name"]});
    }
    const bool is_secure = call.request.header("x-forwarded-proto") == "https";
    slips.update({{"has_slips", !slips["accounts"].empty()},
                  {"csv_base64", to_base64(csv)},
                  {"contest", call.read([](const contest::View& view) { return view.state.settings.name; })},
                  {"address", (is_secure ? "https://" : "http://") + call.request.header("host")}});
    return page_reply(call, "organiser/slips", "Passwords", std::move(slips));
}

}  // namespace judge::web
