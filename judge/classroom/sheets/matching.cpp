#include "judge/classroom/sheets/matching.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "judge/base/text/text.hpp"
#include "judge/classroom/names.hpp"

namespace judge::classroom {
namespace {

// People are named near the start of a row, and a gradebook can have thousands of columns.
constexpr std::size_t most_name_columns = 12;

using Spelling = std::function<std::string(const std::string&)>;

std::string run_together(const std::string& name) {
    return fmt::format("{}", fmt::join(folded_words(name.substr(0, name.find('@'))), ""));
}

std::string in_any_order(const std::string& name) {
    std::vector<std::string> words = folded_words(name);
    std::ranges::sort(words);
    return fmt::format("{}", fmt::join(words, " "));
}

// A spreadsheet may have saved 4711 as "4711.0".
std::string as_id(const std::string& text) {
    return lower_case(text.ends_with(".0") ? text.substr(0, text.size() - 2) : text);
}

struct Matcher {
    const Sheet& sheet;
    std::size_t first_row;
    const std::vector<const Student*>& students;

    // Keeps the better of `best` and the matching by these columns.
    void try_columns(const std::vector<std::size_t>& columns, const Spelling& of_cell,
                     std::string Student::* field, const Spelling& of_student, RowMatching& best) const {
        std::map<std::string, std::pair<std::vector<std::size_t>, std::vector<std::size_t>>>
            rows_and_students;
        for (std::size_t row = first_row; row < sheet.rows().size(); ++row) {
            const Sheet::Row& cells = sheet.rows()[row];
            const std::string text =
                cells[columns.front()] + (columns.size() > 1 ? " " + cells[columns.back()] : "");
            rows_and_students[of_cell(text)].first.push_back(row);
        }
        for (std::size_t index = 0; index < students.size(); ++index) {
            rows_and_students[of_student(students[index]->*field)].second.push_back(index);
        }
        RowMatching found{.columns = columns};
        for (const auto& [key, both] : rows_and_students) {
            if (!key.empty() && both.first.size() == 1 && both.second.size() == 1) {
                found.students[both.first.front()] = both.second.front();
            }
        }
        if (found.students.size() > best.students.size()) {
            best = std::move(found);
        }
    }
};

}  // namespace

std::string participant_number(const std::string& cell) {
    const std::size_t start = cell.find_last_not_of("0123456789") + 1;
    return start > 0 && cell.find_first_of("0123456789") == start ? cell.substr(start) : "";
}

RowMatching match_rows(const Sheet& sheet, std::size_t first_row, std::size_t mark_column,
                       const std::vector<const Student*>& students) {
    const Matcher matcher{.sheet = sheet, .first_row = first_row, .students = students};
    const std::size_t width = std::min(sheet.rows().front().size(), most_name_columns);
    RowMatching by_id;
    RowMatching by_name;
    matcher.try_columns({0}, participant_number, &Student::id, as_id, by_id);
    for (std::size_t column = 0; column < width; ++column) {
        if (column == mark_column) {
            continue;
        }
        matcher.try_columns({column}, as_id, &Student::id, as_id, by_id);
        for (const Spelling spelling : {run_together, in_any_order}) {
            matcher.try_columns({column}, spelling, &Student::name, spelling, by_name);
            if (column + 1 < width && column + 1 != mark_column) {
                matcher.try_columns({column, column + 1}, spelling, &Student::name, spelling, by_name);
                matcher.try_columns({column + 1, column}, spelling, &Student::name, spelling, by_name);
            }
        }
    }
    // An id is surer than a name, unless so few fit that they do so by chance.
    return 2 * by_id.students.size() >= by_name.students.size() ? by_id : by_name;
}

}  // namespace judge::classroom
