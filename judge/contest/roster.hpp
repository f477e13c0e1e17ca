#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/base/units.hpp"

namespace judge::contest {

constexpr Bytes largest_roster = mebibytes(4);
constexpr std::size_t most_roster_rows = 20'000;

// One team and its account. Only the name is never empty.
struct RosterRow {
    int number = 0;  // of its row or line
    std::string name{};
    std::string username{};
    std::string password{};
    std::string id{};
    std::string label{};
    std::string organization{};
    std::string group{};
    std::string icpc_id{};
    std::string country{};
};

struct Roster {
    std::string format;  // "CSV with semicolons, in Windows-1252"
    std::vector<RosterRow> rows{};
    std::vector<std::string> unused_columns{};
};

// CSV, ICPC TSV, JSON or YAML, told by the content. Throws InputError with the row and the cause.
Roster read_roster(std::string_view bytes);

[[noreturn]] void refuse_roster(int row, const std::string& message, std::string hint);

}  // namespace judge::contest
