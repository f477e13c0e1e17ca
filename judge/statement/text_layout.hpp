#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "judge/statement/document.hpp"

// Lines and tables for a terminal. The text may hold colour sequences, which take no room.
namespace judge::statement {

// Stands for a space at which no line may end, until the text is laid out.
constexpr char unbreakable_space = '\x01';

std::size_t display_width(std::string_view text);

// Breaks at newlines, and at spaces to stay within `width`. A word that is longer has a line to itself.
std::vector<std::string> wrapped(std::string_view text, std::size_t width);

struct TextTable {
    std::vector<Alignment> columns;
    std::vector<std::vector<std::string>> rows;
    bool has_heading = false;  // its first row
};

std::vector<std::string> table_lines(const TextTable& table, std::size_t width);

}  // namespace judge::statement
