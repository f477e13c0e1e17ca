#pragma once

#include <map>
#include <string>
#include <vector>

// A roster once it is read, whatever its format was.
namespace judge::contest {

// One team and its account. Only the name is never empty.
struct RosterRow {
    int number = 0;  // of its row or line
    std::string name{};
    std::string display_name{};
    std::string first_name{};  // a class list has these two in place of a name
    std::string last_name{};
    std::string username{};
    std::string password{};
    std::string id{};
    std::string label{};
    std::string location{};
    std::string organization{};
    std::string organization_id{};
    std::string group{};
    std::string icpc_id{};
    std::string country{};
    std::string type{};  // of the account
    std::vector<std::string> more_groups{};
    bool names_account = false;        // so a known team keeps its own name
    bool is_username_made_up = false;  // from the id, by the format's convention

    bool has_own_username() const { return !username.empty() && !is_username_made_up; }
};

struct Roster {
    std::string format;  // "CSV with semicolons, in Windows-1252"
    std::vector<RosterRow> rows{};
    std::vector<std::string> unused_columns{};
    std::size_t other_accounts = 0;  // left out, since they are not teams'
    std::vector<int> total_rows{};   // left out, since they only sum up the others

    // What the organiser decided after the preview.
    std::map<int, std::string> choices{};  // by row, the id of the team that it is, or nothing for a new one
    bool removes_unlisted = false;
};

[[noreturn]] void refuse_roster(int row, const std::string& message, std::string hint);

}  // namespace judge::contest
