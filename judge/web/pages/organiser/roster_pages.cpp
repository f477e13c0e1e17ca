#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/codecs/csv.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/pages/organiser/public_address.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

// Each row that may be asked about is a field of the form, with an option for each team that it may be.
constexpr std::size_t most_asked_rows = 200;
constexpr std::size_t most_offered_teams = 200;

Json team_option(const Json& team, bool is_chosen) {
    const std::string organization = team["organization"];
    return {{"value", team["id"]},
            {"label", team["name"].get<std::string>() + (organization.empty() ? "" : ", " + organization)},
            {"chosen", is_chosen}};
}

// The organiser may say which team a row is where the server found none, or only guessed.
void offer_choices(const RequestContext& call, Json& preview) {
    const Json& unlisted = preview["unlisted"];
    std::size_t asked = 0;
    for (Json& row : preview["teams"]) {
        const bool is_new = row["change"] == "add";
        const bool is_open =
            row["guessed"] == true || call.has("row-" + row["row"].dump()) || (is_new && !unlisted.empty());
        Json options = Json::array();
        if (is_open && unlisted.size() <= most_offered_teams && ++asked <= most_asked_rows) {
            options.push_back({{"value", ""}, {"label", "A new team"}, {"chosen", is_new}});
            if (!row["was"].is_null()) {
                options.push_back(team_option(row["was"], true));
            }
            for (const Json& team : unlisted) {
                options.push_back(team_option(team, false));
            }
        }
        row["asks"] = !options.empty();
        row["options"] = std::move(options);
    }
    preview["asks_any"] = asked > 0;
}

}  // namespace

Response roster_page(const RequestContext& call) {
    // Before the preview, so that a change in between is noticed.
    const std::string seen =
        call.read([](const contest::View& view) { return seen_part(roster_facts(view)); });
    Json data = handlers::preview_roster(call);
    offer_choices(call, data);
    for (const char* change : {"add", "update", "none"}) {
        Json rows = Json::array();
        for (const Json& row : data["teams"]) {
            if (row["change"] == change) {
                rows.push_back(row);
            }
        }
        const std::size_t count = rows.size();
        data[change] = {{"count", count}, {"any", count > 0}, {"rows", std::move(rows)}};
    }
    data.erase("teams");
    const auto removable =
        static_cast<std::size_t>(std::count_if(data["unlisted"].begin(), data["unlisted"].end(),
                                               [](const Json& it) { return it["kept_by"].is_null(); }));
    const std::string base64 = call.has("base64") ? call.text("base64") : to_base64(call.upload());
    data.update({{"seen", seen},
                 {"has_unused_columns", !data["unused_columns"].empty()},
                 {"total_rows", fmt::to_string(fmt::join(data["total_rows"].get<std::vector<int>>(), ", "))},
                 {"unlisted_count", data["unlisted"].size()},
                 {"has_unlisted", !data["unlisted"].empty()},
                 {"removable", removable > 0 ? counted(removable, "team") : ""},
                 {"removes_one", removable == 1},
                 {"removes", call.flag("remove_unlisted")},
                 {"encoding", call.text("encoding")},
                 {"digest", sha256(base64)},
                 {"base64", base64}});
    return page_reply(call, "organiser/roster", "Roster preview", std::move(data));
}

Json slips_data(const RequestFields& call, Json slips, const std::string& base) {
    std::string csv = "\uFEFF" + csv_line({"username", "password", "name", "organization", "location"});
    for (const Json& slip : slips["accounts"]) {
        csv += csv_line(
            {slip["username"], slip["password"], slip["name"], slip["organization"], slip["location"]});
    }
    const PublicAddress address = public_address(call);
    slips.update({{"has_slips", !slips["accounts"].empty()},
                  {"csv_base64", to_base64(csv)},
                  {"address", address.url + base},
                  {"is_address_doubtful", address.is_doubtful}});
    return slips;
}

Response slips_page(const RequestContext& call, Json slips) {
    Json data = slips_data(call, std::move(slips), call.address(""));
    data.update({{"contest", call.read([](const contest::View& view) { return view.state.settings.name; })},
                 {"back", call.address("/jury/teams")},
                 {"back_to", "the teams"},
                 {"notes", nullptr}});
    return page_reply(call, "organiser/slips", "Passwords", std::move(data));
}

}  // namespace judge::web
