#pragma once

#include <optional>
#include <string_view>

#include "judge/base/files/files.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/program.hpp"

// How the programs of olympiad tasks are put together.
namespace judge::grading {

// A file whose name tells no language, but whose first line names its interpreter. Nothing for any other.
std::optional<Program> read_task_script(const fs::path& source, Bytes size_limit);

// The macro by which solutions and graders tell that they are being judged. Empty if the format has none.
std::string_view task_macro(const Problem& problem);
void add_task_macro(const Problem& problem, Program& submission);

// Gives a Python program the modules and the files of limits that lie beside it and that it names.
void add_files_named_by_python(Program& program, const fs::path& folder);

}  // namespace judge::grading
