#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/contest/import/roster_fields.hpp"
#include "judge/contest/import/roster_formats.hpp"

namespace judge::contest {
namespace {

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

// "team-007" belongs to team 7 of teams.tsv. Empty for a username of another form.
std::string team_number_in(std::string_view username) {
    if (!username.starts_with("team")) {
        return {};
    }
    const std::string_view digits =
        username.substr(std::min(username.find_first_not_of("-0", 4), username.size()));
    return digits.find_first_not_of("0123456789") == std::string_view::npos ? std::string(digits) : "";
}

}  // namespace

std::string icpc_file_kind(std::string_view line) {
    const std::vector<std::string> words = split(lower_case(trimmed(line.substr(0, 100))), "\t");
    return words.size() == 2 && words[1].size() == 1 ? words[0] : "";
}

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

}  // namespace judge::contest
