#pragma once

#include "judge/web/request_context.hpp"

// The table of standings, which the scoreboard, the projector, the ceremony and the results share.
namespace judge::web {

// "gold" and so on, by team. They go by the main scoreboard, whichever group is shown.
using Medals = std::unordered_map<std::string, std::string>;
Medals medals_in(const contest::Standings& main_standings);

struct TableOptions {
    Medals medals{};
    std::optional<std::string> link_base{};  // without one, the headings do not link to the problems
};

// For the part "board_row".
Json board_row_part(const contest::Standing& row, bool scored, const Medals& medals);
std::string table_html(const contest::Standings& standings, std::span<const contest::Standing> rows,
                       const Json& pager, const TableOptions& options);
// For the part "awards": those that someone has won.
Json awards_part(const contest::Standings& main_standings);

std::int64_t penalty_minutes(const contest::Standing& row);

}  // namespace judge::web
