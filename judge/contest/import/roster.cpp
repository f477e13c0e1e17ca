#include "judge/contest/import/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "judge/base/codecs/csv.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/contest/request_error.hpp"
#include "judge/contest/state/folding.hpp"

namespace judge::contest {
namespace {

using RosterField = std::string RosterRow::*;

// Null for a heading that means nothing to us.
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
    std::string key = lower_case(heading);
    std::erase_if(
        key, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    const auto found = fields.find(key);
    return found == fields.end() ? nullptr : found->second;
}

// As spreadsheets leave it: with no-break spaces, or broken over lines.
std::string tidy_cell(std::string_view cell) {
    if (cell.empty()) {
        return {};
    }
    return std::string(trimmed(replace_each(std::string(cell), {{"\u00A0", " "}, {"\n", " "}, {"\t", " "}})));
}

bool is_blank_row(const CsvRow& row) {
    return std::ranges::all_of(row.cells, [](const std::string& cell) { return tidy_cell(cell).empty(); });
}

// The encoding is empty unless the user named it.
std::string roster_text(std::string_view bytes, const std::string& encoding) {
    std::string text = encoding.empty() ? plain_text(bytes) : plain_text(to_utf8(bytes, encoding));
    require_mark_on_wide_text(text, {});
    if (looks_binary(text)) {
        refuse_roster(0, "this is not a text file", "In a spreadsheet, choose Save As and then CSV.");
    }
    if (const std::size_t fault = text.find("\uFFFD"); !encoding.empty() && fault != std::string::npos) {
        refuse_roster(static_cast<int>(std::ranges::count(std::string_view(text).substr(0, fault), '\n')) + 1,
                      "this row is not in " + encoding,
                      "Name the encoding that it was saved in, or save it as UTF-8.");
    }
    return text;
}

std::string from_windows_1252(const std::string& text) {
    const auto is_wide = [](std::string_view line) {
        return is_utf8(line) && std::ranges::any_of(line, [](unsigned char byte) { return byte >= 0x80; });
    };
    const std::vector<std::string_view> lines = lines_of(text);
    if (std::ranges::any_of(lines, is_wide)) {
        refuse_roster(static_cast<int>(std::ranges::find_if_not(lines, is_utf8) - lines.begin()) + 1,
                      "this row is not UTF-8, though others are",
                      "Retype its accents and save the file as UTF-8, or name its encoding.");
    }
    return to_utf8(text, "windows-1252");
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
    if (row.organization.empty()) {
        row.organization = std::exchange(row.organization_id, {});
    }
    roster.rows.push_back(std::move(row));
}

// "teams", then a tab and "1", opens teams.tsv. Empty if the line is not of that kind.
std::string icpc_file_kind(std::string_view line) {
    const std::vector<std::string> words = split(lower_case(trimmed(line.substr(0, 100))), "\t");
    return words.size() == 2 && words[1].size() == 1 ? words[0] : "";
}

// Calls `take` with the tidy fields of each line, of which there are at least seven.
void read_icpc_file(std::string_view text, const std::string& first_four_fields,
                    const std::function<void(int, const std::vector<std::string>&)>& take) {
    bool is_first = true;
    read_csv(text, '\t', Quoting::none, [&](const CsvRow& row) {
        if (is_blank_row(row) || (is_first && row.cells[0].starts_with('#'))) {
            return;
        }
        if (std::exchange(is_first, false) && row.cells.size() > 1 &&
            !icpc_file_kind(row.cells[0] + "\t" + row.cells[1]).empty() &&
            lower_case(row.cells[0]) != "team") {
            return;
        }
        if (row.cells.size() < 4) {
            refuse_roster(row.number, fmt::format("it has {}", counted(row.cells.size(), "field")),
                          fmt::format("Give {}, with tabs between.", first_four_fields));
        }
        std::vector<std::string> fields = row.cells;
        fields.resize(7);
        std::ranges::transform(fields, fields.begin(), tidy_cell);
        take(row.number, fields);
    });
}

Roster read_icpc_teams(std::string_view text) {
    Roster roster{.format = "an ICPC team file"};
    read_icpc_file(text, "the number, the ICPC id, the group and the name",
                   [&](int number, const std::vector<std::string>& fields) {
                       if (fields[0].empty()) {
                           refuse_roster(number, "the team's number is empty", "Fill it in.");
                       }
                       add_row(roster, {.number = number,
                                        .name = fields[3],
                                        .username = "team" + fields[0],
                                        .id = fields[0],
                                        .organization = fields[4],
                                        .group = fields[2],
                                        .icpc_id = fields[1],
                                        .country = fields[6],
                                        .is_username_made_up = true});
                   });
    return roster;
}

// "team-007" belongs to team 7 of teams.tsv. Empty for a username of another form.
std::string team_number_in(std::string_view username) {
    if (!username.starts_with("team")) {
        return {};
    }
    const std::string_view digits =
        username.substr(std::min(username.find_first_not_of("-0", 4), username.size()));
    return digits.find_first_not_of("0123456789") == std::string_view::npos ? std::string(digits) : "";
}

Roster read_icpc_accounts(std::string_view text) {
    Roster roster{.format = "an ICPC account file"};
    read_icpc_file(
        text, "the type, the name, the username and the password",
        [&](int number, const std::vector<std::string>& fields) {
            if (lower_case(fields[0]) != "team" && !is_other_account_type(fields[0])) {
                refuse_roster(
                    number, fmt::format("there is no type of account \"{}\"", excerpt(fields[0], Bytes{40})),
                    "Start the line with team, judge, admin or analyst.");
            }
            add_row(roster, {.number = number,
                             .name = fields[1],
                             .username = fields[2],
                             .password = fields[3],
                             .id = team_number_in(fields[2]),
                             .type = fields[0],
                             .names_account = true});
        });
    return roster;
}

std::vector<RosterField> fields_of(const CsvRow& header, Roster& roster) {
    constexpr std::size_t most_listed = 100;
    std::vector<RosterField> fields;
    for (const std::string& heading : header.cells) {
        const RosterField field = field_headed(heading);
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

// Enough to tell the format by, and to find the headings in.
std::vector<std::string_view> first_lines(std::string_view text) {
    std::size_t end = 0;
    for (int line = 0; line < 20 && end < text.size(); ++line) {
        end = std::min(text.find('\n', end), text.size() - 1) + 1;
    }
    return lines_of(text.substr(0, end));
}

struct Heading {
    char separator = ',';
    std::size_t line = 0;
    std::ptrdiff_t known = 0;
};

// A title may stand above it, so it is the first line with the most headings that we know.
Heading find_heading(const std::vector<std::string_view>& lines) {
    Heading best;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        for (const char separator : {',', ';', '\t', '|'}) {
            require_columns_within_limit(
                static_cast<std::size_t>(std::ranges::count(lines[line], separator)) + 1,
                static_cast<int>(line) + 1);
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

enum class TotalRow { no, bare, with_figures };

// A word such as "Total" in the first cell that is filled, and nothing but figures after it.
TotalRow as_total_row(const CsvRow& row) {
    static const std::vector<std::string> words = split(
        "total,totals,total teams,grand "
        "total,subtotal,sum,count,summe,gesamt,totaal,totale,razem,итого,всего,合计,合計,总计",
        ",");
    std::vector<std::string> parts;
    for (const std::string& cell : row.cells) {
        for (const std::string& part : split(tidy_cell(cell), ":")) {
            parts.emplace_back(trimmed(part));
        }
    }
    const auto is_figure = [](const std::string& part) {
        return replace_all(part, " teams", "").find_first_not_of("0123456789., ") == std::string::npos;
    };
    if (parts.empty() || !std::all_of(parts.begin() + 1, parts.end(), is_figure) ||
        std::ranges::count(words, folded(parts.front())) == 0) {
        return TotalRow::no;
    }
    return parts.size() == 1 ? TotalRow::bare : TotalRow::with_figures;
}

Roster read_spreadsheet(std::string_view text) {
    const std::vector<std::string_view> lines = first_lines(text);
    const Heading heading = find_heading(lines);
    const std::map<char, const char*> names{
        {',', "commas"}, {';', "semicolons"}, {'\t', "tabs"}, {'|', "bars"}};
    Roster roster{.format = fmt::format("CSV with {}", names.at(heading.separator))};
    // The title is left out, with any stray quote, but its rows still count.
    const std::string table = std::string(heading.line, '\n').append(lines[heading.line].begin(), text.end());
    std::vector<std::string> header;
    std::vector<RosterField> fields;
    std::size_t width = 0;
    TotalRow last = TotalRow::no;
    read_csv(table, heading.separator, Quoting::usual, [&](const CsvRow& row) {
        if (is_blank_row(row) || row.cells == header) {
            return;
        }
        std::size_t filled = row.cells.size();
        while (tidy_cell(row.cells[filled - 1]).empty()) {
            --filled;
        }
        last = as_total_row(row);
        if (header.empty()) {
            header = row.cells;
            fields = fields_of(row, roster);
            width = filled;
        } else if (last == TotalRow::with_figures) {
            roster.total_rows.push_back(row.number);
        } else if (filled > width) {
            refuse_roster(
                row.number,
                fmt::format("it has {} cells under {}", row.cells.size(), counted(width, "heading")),
                "Put quotes round a name that holds the separator, or give the column a heading.");
        } else {
            add_row(roster, row_under(fields, row));
        }
    });
    // Anywhere else the word alone is a team's name.
    if (last == TotalRow::bare && !roster.rows.empty()) {
        roster.total_rows.push_back(roster.rows.back().number);
        roster.rows.pop_back();
    }
    return roster;
}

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

// Without its version line, the first team's account would pass for a row of headings.
bool is_account_list(const std::vector<std::string_view>& lines) {
    const auto accounts = std::ranges::count_if(lines, [](std::string_view line) {
        const std::string_view type = line.substr(0, line.find('\t'));
        return std::ranges::count(line, '\t') >= 3 && (type == "team" || is_other_account_type(type));
    });
    const auto others =
        std::ranges::count_if(lines, [](std::string_view line) { return !trimmed(line).empty(); }) - accounts;
    const bool has_version = !lines.empty() && icpc_file_kind(lines.front()) == "file_version";
    return has_version ? accounts > 0 && others == 1 : accounts > 1 && others == 0;
}

// The first that is neither blank nor a comment.
std::string_view first_statement(std::string_view text) {
    for (text = trimmed(text); text.starts_with('#');) {
        text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
    }
    return trimmed(text.substr(0, text.find('\n')));
}

Roster read_any_format(const std::string& text) {
    const std::string first = lower_case(first_statement(text));
    const std::string kind = icpc_file_kind(first);
    if (kind == "groups") {
        refuse_roster(0, "this is an ICPC group file, which has no teams",
                      "Import teams.tsv or accounts.tsv.");
    }
    if (kind == "accounts" || is_account_list(first_lines(text))) {
        return read_icpc_accounts(text);
    }
    if (kind == "teams" || kind == "file_version") {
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
    return read_roster_in({}, bytes);
}

Roster read_roster_in(const std::string& encoding, std::string_view bytes) {
    if (bytes.size() > largest_roster.count) {
        refuse_roster(0, "the roster is larger than " + to_text(largest_roster), "Import it in parts.");
    }
    const std::string named = has_byte_order_mark(bytes) ? "" : encoding;
    bool is_old = false;
    Roster roster;
    try {
        const std::string text = roster_text(bytes, named);
        is_old = !is_utf8(text);
        roster = read_any_format(is_old ? from_windows_1252(text) : text);
    } catch (const InputError& error) {
        refuse_roster(error.diagnostic().line, error.diagnostic().message, error.diagnostic().hint);
    }
    roster.format += is_old ? ", in Windows-1252" : "";
    roster.format += named.empty() ? "" : ", in " + named;
    if (roster.other_accounts > 0) {
        roster.format +=
            fmt::format(", without {} of the jury or staff", counted(roster.other_accounts, "account"));
    }
    if (roster.rows.empty()) {
        refuse_roster(0, "the roster has " + counted(roster.rows.size(), "team"),
                      fmt::format("Give from 1 to {} at a time.", most_roster_rows));
    }
    return roster;
}

}  // namespace judge::contest
