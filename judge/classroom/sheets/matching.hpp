#pragma once

#include <map>
#include <vector>

#include "judge/classroom/sheets/sheet.hpp"
#include "judge/classroom/student.hpp"

namespace judge::classroom {

struct RowMatching {
    std::vector<std::size_t> columns{};  // one, or two for a first and a last name; none if nobody matched
    std::map<std::size_t, std::size_t> students{};  // by row
};

// Finds the column that tells most of the students, by their ids or else their names, and goes by that alone.
// A student whom two rows fit is not matched, and nor is a row that two students fit.
RowMatching match_rows(const Sheet& sheet, std::size_t first_row, std::size_t mark_column,
                       const std::vector<const Student*>& students);

// "4711" for Moodle's "Participant 4711" in any language; empty for anything else.
std::string participant_number(const std::string& cell);

}  // namespace judge::classroom
