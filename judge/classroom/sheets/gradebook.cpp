#include "judge/classroom/sheets/gradebook.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <set>
#include <span>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/classroom/download/course_names.hpp"
#include "judge/classroom/sheets/matching.hpp"

namespace judge::classroom {
namespace {

Sheet read_sheet(const fs::path& file, const std::string& encoding) {
    std::string bytes = read_up_to(open_input(file, "gradebook").get(), largest_sheet + Bytes{1});
    try {
        return {std::move(bytes), encoding};
    } catch (const InputError& error) {
        Diagnostic diagnostic = error.diagnostic();
        diagnostic.file = file;
        throw InputError(std::move(diagnostic));
    }
}

// "7.5", "7,5" or "1.000,00": the last point or comma is the decimal one.
std::optional<double> number_in_cell(std::string cell) {
    const std::size_t decimal = cell.find_last_of(".,");
    if (decimal != std::string::npos) {
        cell = replace_each(cell.substr(0, decimal), {{".", ""}, {",", ""}}) + "." + cell.substr(decimal + 1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    const bool is_whole = error == std::errc() && end == cell.data() + cell.size();
    return is_whole && is_number(cell.substr(0, 1)) ? std::optional(value) : std::nullopt;
}

// The point or comma of a number such as "7,50", or else a zero.
char decimal_mark_of(const std::string& cell) {
    const std::size_t place = cell.find_last_of(".,");
    const bool is_decimal = place != std::string::npos && cell.size() - place <= 3 &&
                            cell.find(cell[place]) == place && number_in_cell(cell);
    return is_decimal ? cell[place] : '\0';
}

std::size_t filled_cells(const Sheet::Row& row) {
    return row.size() - static_cast<std::size_t>(std::ranges::count(row, ""));
}

// Canvas's "Homework 1 (4711)", or Blackboard's "Homework 1 [Total Pts: 10 Score] |4711".
bool is_assignments_heading(const std::string& heading) {
    const std::size_t open = heading.find_last_of("(|");
    if (open == std::string::npos || (heading[open] == '(' && !heading.ends_with(')'))) {
        return false;
    }
    return is_number(heading.substr(open + 1, heading.size() - open - (heading[open] == '(' ? 2 : 1)));
}

// Blackboard works these out itself, and exports them with headings like an assignment's.
bool is_totals_heading(const std::string& heading) {
    return contains(heading, "Pts: up to ") ||
           std::ranges::any_of(std::array{"Total [", "Weighted Total [", "Overall Grade ["},
                               [&](const char* start) { return heading.starts_with(start); });
}

std::vector<std::size_t> columns_where(const Sheet::Row& headings, const auto& fits) {
    std::vector<std::size_t> columns(headings.size());
    std::iota(columns.begin(), columns.end(), 0);
    std::erase_if(columns, [&](std::size_t column) { return !fits(headings[column]); });
    return columns;
}

std::string label_of_row(const Sheet::Row& row) {
    std::vector<std::string> cells;
    for (const std::string& cell : row) {
        if (!cell.empty() && cells.size() < 2) {
            cells.push_back(printable_line(excerpt(cell, Bytes{80})));
        }
    }
    return fmt::format("{}", fmt::join(cells, " "));
}

}  // namespace

Gradebook::Gradebook(const fs::path& file, const std::string& column, const std::string& encoding)
    : file_(file), sheet_(read_sheet(file, encoding)) {
    const std::vector<Sheet::Row>& rows = sheet_.rows();
    // A title may stand above the headings.
    const std::size_t fullest = filled_cells(std::ranges::max(rows, {}, filled_cells));
    while (heading_row_ + 1 < rows.size() &&
           (filled_cells(rows[heading_row_]) < 2 || 2 * filled_cells(rows[heading_row_]) <= fullest)) {
        ++heading_row_;
    }
    first_row_ = heading_row_ + 1;
    // Canvas has one or two rows of its own, with no ID in them. The one with numbers has the maxima.
    const std::vector<std::size_t> assignments = columns_where(headings(), [](const std::string& heading) {
        return heading.ends_with(')') && is_assignments_heading(heading);
    });
    const std::vector<std::size_t> ids =
        columns_where(headings(), [](const std::string& heading) { return lower_case(heading) == "id"; });
    for (std::size_t row = first_row_; !assignments.empty() && !points_row_ && row < rows.size() &&
                                       rows[row][ids.empty() ? 1 : ids.front()].empty();
         ++row) {
        if (std::ranges::any_of(
                assignments, [&](std::size_t one) { return number_in_cell(rows[row][one]).has_value(); })) {
            points_row_ = row;
            first_row_ = row + 1;
        }
    }
    column_ = column.empty() ? evident_column() : column_named(column);
    if (column_ + 1 < headings().size() && lower_case(headings()[column_ + 1]) == "maximum grade" &&
        first_row_ < rows.size() && maximum_text().empty()) {
        throw InputError(
            {.code = "gradebook-column",
             .message = "cannot scale the marks, as \"Maximum Grade\" is not one number for all participants",
             .hint = "Export the grading worksheet again, and give it as it is.",
             .file = file_});
    }
}

void Gradebook::refuse_column(std::string message, const std::vector<std::size_t>& choices) const {
    std::vector<std::string> names;
    for (const std::size_t column : std::span(choices).first(std::min<std::size_t>(choices.size(), 30))) {
        names.push_back(
            fmt::format("{} \"{}\"", column + 1, printable_line(excerpt(headings()[column], Bytes{80}))));
    }
    throw InputError(
        {.code = "gradebook-column",
         .message = std::move(message),
         .hint = fmt::format("Give its heading or its number with --column: {}.", fmt::join(names, ", ")),
         .file = file_});
}

std::size_t Gradebook::column_named(const std::string& name) const {
    const std::string wanted = lower_case(trimmed(name));
    std::vector<std::size_t> found =
        columns_where(headings(), [&](const std::string& heading) { return lower_case(heading) == wanted; });
    if (found.empty() && is_number(wanted) && wanted.size() < 6 &&
        std::stoul(wanted) - 1 < headings().size()) {
        return std::stoul(wanted) - 1;
    }
    // "Homework 1" means "Homework 1 (4711)", and not "Homework 10 (4720)".
    for (const char* after : {" (", " [", ""}) {
        if (found.empty()) {
            found = columns_where(headings(), [&](const std::string& heading) {
                return contains(lower_case(heading), wanted + after);
            });
        }
    }
    if (found.size() != 1) {
        refuse_column(
            fmt::format("{} column is called \"{}\"", found.empty() ? "no" : "more than one",
                        printable_line(name)),
            found.empty() ? columns_where(headings(), [](const std::string&) { return true; }) : found);
    }
    return found.front();
}

bool Gradebook::is_empty_column(std::size_t column) const {
    return std::ranges::none_of(std::span(sheet_.rows()).subspan(first_row_), [&](const Sheet::Row& row) {
        return number_in_cell(row[column]).has_value();
    });
}

// Its headings are in the teacher's language, but the maximum is the same in every row, and follows the
// grade.
std::optional<std::size_t> Gradebook::moodle_maximum_column() const {
    std::vector<Sheet::Row> rows(sheet_.rows().begin() + static_cast<std::ptrdiff_t>(first_row_),
                                 sheet_.rows().end());
    std::erase_if(rows, [](const Sheet::Row& row) { return participant_number(row[0]).empty(); });
    for (std::size_t column = headings().size(); column-- > 2 && !rows.empty();) {
        const bool is_maximum = std::ranges::all_of(rows, [&](const Sheet::Row& row) {
            return row[column] == rows.front()[column] && number_in_cell(row[column]).value_or(0) > 0 &&
                   (row[column - 1].empty() || number_in_cell(row[column - 1]));
        });
        if (is_maximum && (decimal_mark_of(rows.front()[column]) != 0 ||
                           lower_case(headings()[column]) == "maximum grade")) {
            return column;
        }
    }
    return std::nullopt;
}

std::size_t Gradebook::evident_column() const {
    std::vector<std::size_t> found = columns_where(headings(), [](const std::string& heading) {
        return is_assignments_heading(heading) && !is_totals_heading(heading);
    });
    if (const std::optional<std::size_t> maximum = moodle_maximum_column(); maximum && found.empty()) {
        return *maximum - 1;
    }
    if (found.empty()) {
        found = columns_where(headings(), [](const std::string& heading) {
            return std::set<std::string>{"grade", "mark", "score", "points"}.contains(lower_case(heading));
        });
    }
    std::vector<std::size_t> empty = found;
    std::erase_if(empty, [&](std::size_t column) { return !is_empty_column(column); });
    if (found.size() != 1 && empty.size() != 1) {
        refuse_column(
            "cannot tell which column the marks belong in",
            found.empty() ? columns_where(headings(), [](const std::string&) { return true; }) : found);
    }
    return found.size() == 1 ? found.front() : empty.front();
}

std::string Gradebook::maximum_text() const {
    const std::string& heading = headings()[column_];
    if (points_row_) {
        return sheet_.rows()[*points_row_][column_];
    }
    if (const std::size_t open = heading.rfind('[');
        open != std::string::npos && is_assignments_heading(heading)) {
        const std::size_t start = std::min(heading.find_first_of("0123456789]", open), heading.size());
        return heading.substr(start, heading.find_first_not_of("0123456789.,", start) - start);
    }
    if (moodle_maximum_column() == column_ + 1) {
        for (const Sheet::Row& row : std::span(sheet_.rows()).subspan(first_row_)) {
            if (!participant_number(row[0]).empty()) {
                return row[column_ + 1];
            }
        }
    }
    return {};
}

bool Gradebook::has_decimal_commas() const {
    if (const char mark = decimal_mark_of(maximum_text()); mark != 0) {
        return mark == ',';
    }
    std::map<char, std::size_t> uses;
    for (const Sheet::Row& row : sheet_.rows()) {
        for (const std::string& cell : row) {
            ++uses[decimal_mark_of(cell)];
        }
    }
    // Spreadsheets write semicolons where the comma is taken.
    return uses[','] == uses['.'] ? sheet_.separator() == ';' : uses[','] > uses['.'];
}

FilledGradebook Gradebook::filled(const ClassReport& report) const {
    std::vector<const Student*> students;
    std::set<std::size_t> unmatched;
    for (const MarkedStudent& marked : report.students) {
        unmatched.insert(students.size());
        students.push_back(&marked.student);
    }
    const RowMatching matching = match_rows(sheet_, first_row_, column_, students);
    FilledGradebook result{.column = printable_line(headings()[column_])};
    for (const std::size_t column : matching.columns) {
        result.matched_by += (result.matched_by.empty() ? "" : " and ") + printable_line(headings()[column]);
    }
    if (const double stated = number_in_cell(maximum_text()).value_or(0);
        stated > 0 && report.max_score > 0 && report.max_score != unbounded_score) {
        result.maximum = stated;
    }
    const char* point = has_decimal_commas() ? "," : ".";
    std::map<std::size_t, std::string> cells;
    for (std::size_t row = first_row_; row < sheet_.rows().size(); ++row) {
        const auto match = matching.students.find(row);
        if (match == matching.students.end()) {
            result.unmatched_rows.push_back(label_of_row(sheet_.rows()[row]));
            continue;
        }
        unmatched.erase(match->second);
        const MarkedStudent& marked = report.students[match->second];
        const std::string& before = sheet_.rows()[row][column_];
        if (!marked.mark || before == "EX") {
            result.notes.push_back(marked.student.name +
                                   (marked.mark ? " is excused, and stays so." : " has no mark yet."));
            continue;
        }
        const double score = marked.judgement ? marked.judgement->score : 0;
        const double mark = result.maximum
                                ? rounded_mark(score / report.max_score * *result.maximum, *result.maximum)
                                : *marked.mark;
        const std::optional<double> old_mark = number_in_cell(before);
        ++result.filled;
        if (old_mark != mark) {
            cells[row] = replace_all(mark_text(mark), ".", point);
        }
        if (old_mark && old_mark != mark) {
            result.notes.push_back(
                fmt::format("{} had {}, and now has {}.", marked.student.name, before, cells[row]));
        }
    }
    std::erase(result.unmatched_rows, "");
    result.unmatched_students.assign(unmatched.begin(), unmatched.end());
    result.bytes = sheet_.with_cells(column_, cells);
    return result;
}

}  // namespace judge::classroom
