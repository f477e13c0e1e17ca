#pragma once

#include <md4c.h>

#include <string>

#include "judge/statement/read/source.hpp"

// Rewrites what setters type into what md4c understands. Each line keeps its number, and code stays as it is.
namespace judge::statement {

constexpr unsigned markdown_dialect =
    MD_FLAG_NOHTMLBLOCKS | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS;

// From MathJax's \\( and \\[, and in a DMOJ task from ~, ~~, \( and \[ as well.
std::string with_dollar_maths(const std::string& markdown, PackageFormat format);

// md4c wants a blank line above a table and three characters a column in its rule. It cuts a formula at a |,
// and drops the cells beyond the rule's.
std::string with_regular_tables(const std::string& markdown);

}  // namespace judge::statement
