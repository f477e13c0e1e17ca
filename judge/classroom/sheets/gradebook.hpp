#pragma once

#include <optional>

#include "judge/classroom/class_report.hpp"
#include "judge/classroom/sheets/sheet.hpp"

namespace judge::classroom {

struct FilledGradebook {
    std::string bytes{};
    std::string column{};      // its heading
    std::string matched_by{};  // the heading of the column that told the students
    std::optional<double> maximum{};
    std::size_t filled = 0;
    std::vector<std::size_t> unmatched_students{};  // indices into ClassReport::students
    std::vector<std::string> unmatched_rows{};      // each by its first cells
    std::vector<std::string> notes{};               // on cells that were not empty
};

// The file that a teacher exported from a course system.
class Gradebook {
public:
    // `column` is the heading of the column for the marks, a part of it, or its number; if empty, the file
    // must leave no doubt. Throws InputError.
    Gradebook(const fs::path& file, const std::string& column, const std::string& encoding);

    // With each mark scaled to the column's maximum, where the file states one.
    FilledGradebook filled(const ClassReport& report) const;

private:
    const Sheet::Row& headings() const { return sheet_.rows()[heading_row_]; }
    std::size_t column_named(const std::string& name) const;
    std::size_t evident_column() const;
    std::optional<std::size_t> moodle_maximum_column() const;
    bool is_empty_column(std::size_t column) const;
    std::string maximum_text() const;
    bool has_decimal_commas() const;
    [[noreturn]] void refuse_column(std::string message, const std::vector<std::size_t>& choices) const;

    fs::path file_;
    Sheet sheet_;
    std::size_t heading_row_ = 0;
    std::size_t first_row_ = 0;              // of the students
    std::optional<std::size_t> points_row_;  // Canvas's "Points Possible"
    std::size_t column_ = 0;
};

}  // namespace judge::classroom
