#pragma once

#include "judge/model/grade_report.hpp"
#include "judge/model/program.hpp"

namespace judge::cli {

struct MissingFile {
    std::string name;
    std::string advice;  // a clause, with the flags that provide it
    bool loses_stdin = false;
};

// A file that the source seems to open, and that the problem does not name.
std::optional<MissingFile> find_missing_file(const Problem& problem, const Program& program);

// Adds to the message of each test that seems to have failed for a file that was not there, and names the
// flags that provide it. It goes by the source and its stderr, so it never changes a verdict.
void advise_on_missing_files(const Problem& problem, const Program& program, GradeReport& report);

}  // namespace judge::cli
