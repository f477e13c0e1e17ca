#pragma once

#include <optional>

#include "judge/model/problem.hpp"
#include "judge/statement/document.hpp"

namespace judge::statement {

struct SheetSample {
    std::string input{};
    std::string answer{};
};

// All that is printed of one problem.
struct Sheet {
    std::string label{};  // "A"; empty for a problem by itself
    std::string name{};
    std::optional<Seconds> time_limit{};
    std::optional<Bytes> memory_limit{};
    std::string input_file{};  // each is empty for the standard stream
    std::string output_file{};
    fs::path source{};  // the statement's file, if it has one
    Document statement{};
    std::vector<SheetSample> samples{};
    std::vector<std::string> interactions{};

    bool is_pdf() const { return source.extension() == ".pdf"; }
    // "A: Kings"
    std::string heading() const { return label.empty() ? name : label + ": " + name; }
    // "Time limit: 1 s", and so on.
    std::vector<std::string> facts() const;
};

struct Booklet {
    std::string title{};  // without one there is no cover
    std::string subtitle{};
    std::vector<Sheet> sheets{};
};

struct Printed {
    std::string bytes{};
    std::vector<Diagnostic> losses{};
};

// Without its samples. The statement ends with a table of the subtasks, unless it has one of its own. A
// statement that cannot be read is a loss.
Sheet sheet_of(const Problem& problem, const fs::path& statement);

// "A", "B", …, "Z", "AA"
std::string label_at(std::size_t index);

}  // namespace judge::statement
