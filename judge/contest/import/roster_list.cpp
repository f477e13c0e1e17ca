#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/contest/import/roster.hpp"
#include "judge/contest/import/roster_fields.hpp"
#include "judge/contest/import/roster_formats.hpp"

namespace judge::contest {
namespace {

// DOMjudge's objects say some things twice, and an account has an id besides its team's.
bool is_superseded(const Yaml& item, const std::string& key) {
    static const std::map<std::string, std::string> better{
        {"teamid", "id"}, {"id", "team_id"}, {"team", "name"}};
    return better.contains(key) && item.find(better.at(key));
}

std::string text_for(RosterField field, const Yaml& value) {
    if (field == &RosterRow::location && value.is_map()) {
        const std::optional<Yaml> description = value.find("description");
        return description ? description->text() : "";
    }
    return (field == &RosterRow::organization && value.is_map() ? value.at("name") : value).text();
}

RosterRow row_of_item(const Yaml& item, Roster& roster) {
    CsvRow keys{.number = item.line()};
    CsvRow values = keys;
    std::vector<std::string> more_groups;
    const std::vector<std::pair<std::string, Yaml>> entries = item.entries();
    require_columns_within_limit(entries.size(), item.line());
    for (const auto& [key, value] : entries) {
        const RosterField field = field_headed(key);
        if (field != nullptr && (value.is_null() || is_superseded(item, key))) {
            continue;
        }
        std::vector<std::string> given;
        for (const Yaml& one : field != nullptr ? value.one_or_more() : std::vector<Yaml>()) {
            given.push_back(text_for(field, one));
        }
        if (given.size() > 1) {
            if (field != &RosterRow::group) {
                refuse_roster(item.line(), key + " has several values", "Give one.");
            }
            more_groups.assign(given.begin() + 1, given.end());
        }
        keys.cells.push_back(key);
        values.cells.push_back(given.empty() ? "" : given.front());
    }
    RosterRow row = row_under(fields_of(keys, roster), values);
    row.more_groups = std::move(more_groups);
    return row;
}

}  // namespace

Roster read_list(std::string_view text) {
    Roster roster{.format = trimmed(text).find_first_of("[{") == 0 ? "JSON" : "YAML"};
    if (std::max(std::ranges::count(text, ','), std::ranges::count(text, '\n')) > most_roster_values) {
        refuse_roster(0, fmt::format("the roster has more than {} values or lines", most_roster_values),
                      "Import it in parts.");
    }
    const Yaml whole = Yaml::parse(text, {});
    const std::vector<Yaml> items = (whole.is_map() ? whole.at("teams") : whole).items();
    require_teams_within_limit(items.size());
    for (const Yaml& item : items) {
        add_row(roster, row_of_item(item, roster));
    }
    return roster;
}

}  // namespace judge::contest
