#pragma once

#include "judge/model/problem.hpp"
#include "judge/statement/document.hpp"

namespace judge::statement {

// Whether the file is Markdown or LaTeX.
bool is_readable(const fs::path& file);

// The problem's statement or editorial. Throws InputError if it is too large or is no text.
Document read_document(const Problem& problem, const fs::path& file);

// The statement in that language, such as "sv". Empty if there is none.
fs::path statement_in(const Problem& problem, const std::string& language);

}  // namespace judge::statement
