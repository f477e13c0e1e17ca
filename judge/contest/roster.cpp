#include "judge/contest/roster.hpp"

#include <unicode/ucnv.h>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "judge/base/diagnostic.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/text.hpp"
#include "judge/base/yaml.hpp"
#include "judge/contest/csv.hpp"

namespace judge::contest {
namespace {

using RosterField = std::string RosterRow::*;

// Null for a heading that means nothing to us.
RosterField field_headed(std::string_view heading) {
    static const std::map<std::string, RosterField> fields{
        {"name", &RosterRow::name},
        {"team", &RosterRow::name},
        {"teamname", &RosterRow::name},
        {"username", &RosterRow::username},
        {"user", &RosterRow::username},
        {"login", &RosterRow::username},
        {"password", &RosterRow::password},
        {"id", &RosterRow::id},
        {"teamid", &RosterRow::id},
        {"label", &RosterRow::label},
        {"seat", &RosterRow::label},
        {"organization", &RosterRow::organization},
        {"organisation", &RosterRow::organization},
        {"organizationid", &RosterRow::organization},
        {"institution", &RosterRow::organization},
        {"affiliation", &RosterRow::organization},
        {"university", &RosterRow::organization},
        {"school", &RosterRow::organization},
        {"group", &RosterRow::group},
        {"groupids", &RosterRow::group},
        {"icpcid", &RosterRow::icpc_id},
        {"country", &RosterRow::country},
    };
    std::string key = lower_case(heading);
    std::erase_if(
        key, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    const auto found = fields.find(key);
    return found == fields.end() ? nullptr : found->second;
}

// As spreadsheets leave it: with no-break spaces, or broken over lines.
std::string tidy_cell(std::string_view cell) {
    return std::string(trimmed(replace_each(std::string(cell), {{"\u00A0", " "}, {"\n", " "}, {"\t", " "}})));
}

bool is_blank_row(const CsvRow& row) {
    return std::ranges::all_of(row.cells, [](const std::string& cell) { return tidy_cell(cell).empty(); });
}

std::string from_windows_1252(const std::string& text) {
    const auto is_wide = [](std::string_view line) {
        return is_utf8(line) && std::ranges::any_of(line, [](unsigned char byte) { return byte >= 0x80; });
    };
    const std::vector<std::string_view> lines = lines_of(text);
    if (std::ranges::any_of(lines, is_wide)) {
        refuse_roster(static_cast<int>(std::ranges::find_if_not(lines, is_utf8) - lines.begin()) + 1,
                      "this row is not UTF-8, though others are",
                      "Retype its accents, and save the file as UTF-8.");
    }
    std::string converted(3 * text.size(), '\0');
    UErrorCode status = U_ZERO_ERROR;
    const std::int32_t size =
        ucnv_convert("UTF-8", "windows-1252", converted.data(), static_cast<std::int32_t>(converted.size()),
                     text.data(), static_cast<std::int32_t>(text.size()), &status);
    converted.resize(U_SUCCESS(status) != 0 ? static_cast<std::size_t>(size) : 0);
    return converted;
}

Roster read_icpc_teams(std::string_view text) {
    Roster roster{.format = "an ICPC team file"};
    for (CsvRow& row : read_csv(text, '\t', false)) {
        if (row.number == 1 || is_blank_row(row)) {
            continue;
        }
        if (row.cells.size() < 4) {
            refuse_roster(row.number, fmt::format("it has {}", counted(row.cells.size(), "field")),
                          "Give the number, the ICPC id, the group and the name, with tabs between.");
        }
        row.cells.resize(7);
        std::ranges::transform(row.cells, row.cells.begin(), tidy_cell);
        if (row.cells[0].empty()) {
            refuse_roster(row.number, "the team's number is empty", "Fill it in.");
        }
        roster.rows.push_back({.number = row.number,
                               .name = row.cells[3],
                               .username = "team" + row.cells[0],
                               .id = row.cells[0],
                               .organization = row.cells[4],
                               .group = row.cells[2],
                               .icpc_id = row.cells[1],
                               .country = row.cells[6]});
    }
    return roster;
}

std::vector<RosterField> fields_of(const CsvRow& header, Roster& roster) {
    std::vector<RosterField> fields;
    for (const std::string& heading : header.cells) {
        const RosterField field = field_headed(heading);
        if (const auto twin = std::ranges::find(fields, field); field != nullptr && twin != fields.end()) {
            refuse_roster(
                header.number,
                fmt::format(R"(the headings "{}" and "{}" mean the same)",
                            tidy_cell(header.cells[static_cast<std::size_t>(twin - fields.begin())]),
                            tidy_cell(heading)),
                "Rename or remove the one that you do not want read.");
        }
        fields.push_back(field);
        if (const std::string name = tidy_cell(heading);
            field == nullptr && !name.empty() && std::ranges::count(roster.unused_columns, name) == 0) {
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

struct Heading {
    char separator = ',';
    std::size_t line = 0;
    std::ptrdiff_t known = 0;
};

// A title may stand above it, so it is the first line with the most headings that we know.
Heading find_heading(const std::vector<std::string_view>& lines) {
    Heading best;
    for (std::size_t line = 0; line < std::min<std::size_t>(lines.size(), 20); ++line) {
        for (const char separator : {',', ';', '\t', '|'}) {
            std::vector<RosterField> fields;
            for (const std::string& cell : split(lines[line], {&separator, 1})) {
                fields.push_back(field_headed(cell));
            }
            const std::ptrdiff_t known = std::ssize(fields) - std::ranges::count(fields, nullptr);
            if (std::ranges::count(fields, &RosterRow::name) > 0 && known > best.known) {
                best = {.separator = separator, .line = line, .known = known};
            }
        }
    }
    if (best.known == 0) {
        refuse_roster(0, "no row of headings has a column for the teams' names",
                      "Start with headings such as: username,name,organization");
    }
    return best;
}

Roster read_spreadsheet(std::string_view text) {
    const std::vector<std::string_view> lines = lines_of(text);
    const Heading heading = find_heading(lines);
    const std::map<char, const char*> names{
        {',', "commas"}, {';', "semicolons"}, {'\t', "tabs"}, {'|', "bars"}};
    Roster roster{.format = fmt::format("CSV with {}", names.at(heading.separator))};
    // The title is left out, with any stray quote, but its rows still count.
    const std::vector<CsvRow> rows = read_csv(
        std::string(heading.line, '\n').append(lines[heading.line].begin(), text.end()), heading.separator);
    const CsvRow& header = rows.at(heading.line);
    const std::vector<RosterField> fields = fields_of(header, roster);
    std::size_t width = header.cells.size();
    while (tidy_cell(header.cells[width - 1]).empty()) {
        --width;
    }
    for (const CsvRow& row : std::span(rows).subspan(heading.line + 1)) {
        if (row.cells.size() > width &&
            !is_blank_row(
                {.cells = {row.cells.begin() + static_cast<std::ptrdiff_t>(width), row.cells.end()}})) {
            refuse_roster(
                row.number,
                fmt::format("it has {} cells under {}", row.cells.size(), counted(width, "heading")),
                "Put quotes round a name that holds the separator, or give the column a heading.");
        }
        if (!is_blank_row(row) && row.cells != header.cells) {
            roster.rows.push_back(row_under(fields, row));
        }
    }
    return roster;
}

Roster read_list(std::string_view text) {
    Roster roster{.format = trimmed(text).find_first_of("[{") == 0 ? "JSON" : "YAML"};
    const Yaml whole = Yaml::parse(text, {});
    for (const Yaml& item : (whole.is_map() ? whole.at("teams") : whole).items()) {
        CsvRow keys{.number = item.line()};
        CsvRow values = keys;
        for (const auto& [key, value] : item.entries()) {
            keys.cells.push_back(key);
            const std::vector<Yaml> given = value.one_or_more();
            const bool is_read = field_headed(key) != nullptr && !value.is_null() && !given.empty();
            if (is_read && given.size() > 1) {
                refuse_roster(item.line(), key + " has several values", "Give one here, or use teams.json.");
            }
            values.cells.push_back(is_read ? given.front().text() : "");
        }
        roster.rows.push_back(row_under(fields_of(keys, roster), values));
    }
    return roster;
}

Roster read_any_format(const std::string& text) {
    std::string first;
    for (const std::string_view line : lines_of(text)) {
        if (first.empty() && !trimmed(line).starts_with('#')) {
            first = lower_case(trimmed(line));
        }
    }
    if (const std::vector<std::string> words = split(first, "\t");
        words.size() == 2 && (words[0] == "teams" || words[0] == "file_version") && words[1].size() == 1) {
        return read_icpc_teams(text);
    }
    const bool is_list = first.find_first_of("[{") == 0 || first.starts_with("- ") || first == "-" ||
                         first == "---" || first == "teams:";
    return is_list ? read_list(text) : read_spreadsheet(text);
}

}  // namespace

void refuse_roster(int row, const std::string& message, std::string hint) {
    throw InputError({.code = "broken-roster",
                      .message = row > 0 ? fmt::format("row {}: {}", row, message) : message,
                      .hint = std::move(hint)});
}

Roster read_roster(std::string_view bytes) {
    if (bytes.size() > largest_roster.count) {
        refuse_roster(0, "the roster is larger than " + to_text(largest_roster), "Import it in parts.");
    }
    const std::string text = plain_text(bytes);
    if (looks_binary(text) || bytes.starts_with("PK\3\4")) {
        refuse_roster(0, "this is not a text file", "In a spreadsheet, choose Save As and then CSV.");
    }
    const bool is_old = !is_utf8(text);
    Roster roster;
    try {
        roster = read_any_format(is_old ? from_windows_1252(text) : text);
    } catch (const InputError& error) {
        refuse_roster(error.diagnostic().line, error.diagnostic().message, error.diagnostic().hint);
    }
    roster.format += is_old ? ", in Windows-1252" : "";
    if (roster.rows.empty() || roster.rows.size() > most_roster_rows) {
        refuse_roster(0, "the roster has " + counted(roster.rows.size(), "team"),
                      fmt::format("Give from 1 to {} at a time.", most_roster_rows));
    }
    return roster;
}

}  // namespace judge::contest
