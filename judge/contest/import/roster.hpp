#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/base/units.hpp"

namespace judge::contest {

constexpr Bytes largest_roster = mebibytes(4);
constexpr std::size_t most_roster_rows = 20'000;
// In JSON or YAML, which is parsed whole.
constexpr std::ptrdiff_t most_roster_values = 300'000;

// One team and its account. Only the name is never empty.
struct RosterRow {
    int number = 0;  // of its row or line
    std::string name{};
    std::string display_name{};
    std::string username{};
    std::string password{};
    std::string id{};
    std::string label{};
    std::string organization{};
    std::string organization_id{};
    std::string group{};
    std::string icpc_id{};
    std::string country{};
    std::string type{};  // of the account
    std::vector<std::string> more_groups{};
    bool names_account = false;  // so a known team keeps its own name
};

struct Roster {
    std::string format;  // "CSV with semicolons, in Windows-1252"
    std::vector<RosterRow> rows{};
    std::vector<std::string> unused_columns{};
    std::size_t other_accounts = 0;  // left out, since they are not teams'
};

// CSV, ICPC TSV, JSON or YAML, told by the content. Throws InputError with the row and the cause.
// The text is Unicode, or else Windows-1252.
Roster read_roster(std::string_view bytes);
// The same for text in the named encoding, unless the name is empty.
Roster read_roster_in(const std::string& encoding, std::string_view bytes);

[[noreturn]] void refuse_roster(int row, const std::string& message, std::string hint);

}  // namespace judge::contest
