#pragma once

#include <string>
#include <string_view>

#include "judge/base/files/files.hpp"

namespace judge::statement {

// One of the English words that the judge adds to a statement, such as "Input", in the statement's language.
// It stays English if there is no translation.
std::string term(std::string_view english, std::string_view language);

// "sv" for problem.sv.tex, and "ru" for Polygon's russian/problem.tex. Otherwise "en".
std::string language_of(const fs::path& file);

}  // namespace judge::statement
