#pragma once

#include <string>
#include <vector>

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::authoring {

struct ExportReport {
    std::size_t tests = 0;
    std::size_t solutions = 0;
    std::vector<std::string> notes;  // what was left out, and what other judges will not enforce
};

// Writes a package that needs nothing outside itself: a directory, or an archive if `output` is named like
// one. Throws InputError, and leaves nothing, if `output` is taken or the format cannot hold the problem.
ExportReport export_package(grading::JudgeContext& context, Problem problem, bool legacy, fs::path output);

}  // namespace judge::authoring
