#include "judge/contest/import/roster_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/contest/import/roster.hpp"

namespace judge::contest {

namespace {

std::string plain_heading(std::string_view heading) {
    std::string key = lower_case(heading);
    std::erase_if(
        key, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    return key;
}

}  // namespace

RosterField field_headed(std::string_view heading) {
    static const std::map<std::string, RosterField> fields{
        {"name", &RosterRow::name},
        {"team", &RosterRow::name},
        {"teamname", &RosterRow::name},
        {"displayname", &RosterRow::display_name},
        {"type", &RosterRow::type},
        {"username", &RosterRow::username},
        {"user", &RosterRow::username},
        {"login", &RosterRow::username},
        {"password", &RosterRow::password},
        {"id", &RosterRow::id},
        {"teamid", &RosterRow::id},
        {"label", &RosterRow::label},
        {"seat", &RosterRow::label},
        {"location", &RosterRow::location},
        {"organization", &RosterRow::organization},
        {"organisation", &RosterRow::organization},
        {"organizationid", &RosterRow::organization_id},
        {"institution", &RosterRow::organization},
        {"affiliation", &RosterRow::organization},
        {"university", &RosterRow::organization},
        {"school", &RosterRow::organization},
        {"group", &RosterRow::group},
        {"groupids", &RosterRow::group},
        {"icpcid", &RosterRow::icpc_id},
        {"country", &RosterRow::country},
    };
    const auto found = fields.find(plain_heading(heading));
    return found == fields.end() ? nullptr : found->second;
}

std::vector<RosterField> fields_headed(const std::vector<std::string>& headings) {
    static const std::map<std::string, RosterField> of_class_lists{{"firstname", &RosterRow::first_name},
                                                                   {"givenname", &RosterRow::first_name},
                                                                   {"lastname", &RosterRow::last_name},
                                                                   {"surname", &RosterRow::last_name},
                                                                   {"familyname", &RosterRow::last_name},
                                                                   {"fullname", &RosterRow::name},
                                                                   {"student", &RosterRow::name},
                                                                   {"studentname", &RosterRow::name},
                                                                   {"pupil", &RosterRow::name}};
    std::vector<RosterField> fields;
    std::ranges::transform(headings, std::back_inserter(fields), field_headed);
    if (std::ranges::count(fields, &RosterRow::name) == 0) {
        for (std::size_t place = 0; place < fields.size(); ++place) {
            const auto found = of_class_lists.find(plain_heading(headings[place]));
            fields[place] = found != of_class_lists.end() ? found->second : fields[place];
            if (plain_heading(headings[place]) == "class" &&
                std::ranges::count(fields, &RosterRow::group) == 0) {
                fields[place] = &RosterRow::group;
            }
        }
    }
    return fields;
}

std::string tidy_cell(std::string_view cell) {
    if (cell.empty()) {
        return {};
    }
    return std::string(trimmed(replace_each(std::string(cell), {{"\u00A0", " "}, {"\n", " "}, {"\t", " "}})));
}

bool is_blank_row(const CsvRow& row) {
    return std::ranges::all_of(row.cells, [](const std::string& cell) { return tidy_cell(cell).empty(); });
}

bool is_other_account_type(std::string_view type) {
    static const std::set<std::string> types{"judge",   "jury", "admin",      "analyst", "staff",
                                             "balloon", "cds",  "scoreboard", "feeder"};
    return types.contains(lower_case(type));
}

void require_teams_within_limit(std::size_t teams) {
    if (teams > most_roster_rows) {
        refuse_roster(0, "the roster has more than " + counted(most_roster_rows, "team"),
                      "Import it in parts.");
    }
}

void add_row(Roster& roster, RosterRow row) {
    require_teams_within_limit(roster.rows.size() + roster.other_accounts + 1);
    if (is_other_account_type(row.type)) {
        ++roster.other_accounts;
        return;
    }
    row.name = row.name.empty() ? row.display_name : row.name;
    row.name = row.name.empty() ? std::string(trimmed(row.first_name + " " + row.last_name)) : row.name;
    if (row.organization.empty()) {
        row.organization = std::exchange(row.organization_id, {});
    }
    roster.rows.push_back(std::move(row));
}

std::vector<RosterField> fields_of(const CsvRow& header, Roster& roster) {
    constexpr std::size_t most_listed = 100;
    std::vector<RosterField> fields;
    for (const RosterField field : fields_headed(header.cells)) {
        const std::string& heading = header.cells[fields.size()];
        if (const auto twin = field != nullptr ? std::ranges::find(fields, field) : fields.end();
            twin != fields.end()) {
            refuse_roster(
                header.number,
                fmt::format(R"(the headings "{}" and "{}" mean the same)",
                            tidy_cell(header.cells[static_cast<std::size_t>(twin - fields.begin())]),
                            tidy_cell(heading)),
                "Rename or remove the one that you do not want read.");
        }
        fields.push_back(field);
        if (const std::string name = tidy_cell(heading);
            field == nullptr && !name.empty() && roster.unused_columns.size() < most_listed &&
            std::ranges::count(roster.unused_columns, name) == 0) {
            roster.unused_columns.push_back(name);
        }
    }
    return fields;
}

RosterRow row_under(const std::vector<RosterField>& fields, const CsvRow& row) {
    RosterRow read{.number = row.number};
    for (std::size_t place = 0; place < row.cells.size(); ++place) {
        if (place < fields.size() && fields[place] != nullptr) {
            read.*fields[place] = tidy_cell(row.cells[place]);
        }
    }
    return read;
}

std::vector<std::string_view> first_lines(std::string_view text) {
    std::size_t end = 0;
    for (int line = 0; line < 20 && end < text.size(); ++line) {
        end = std::min(text.find('\n', end), text.size() - 1) + 1;
    }
    return lines_of(text.substr(0, end));
}

}  // namespace judge::contest
