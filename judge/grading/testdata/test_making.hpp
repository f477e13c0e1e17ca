#pragma once

#include <map>
#include <span>

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::grading {

// Points each file that the test lacks at its place in `directory`.
TestCase completed_in(const fs::path& directory, TestCase test);

// The generators and the solution that these tests need, by their paths.
std::map<fs::path, Program> read_makers(const Problem& problem, std::span<const TestCase> tests);

// Writes the files that these tests lack. Throws JudgeError if one of the package's programs fails.
void make_tests(JudgeContext& context, const Problem& problem, std::span<const TestCase> tests,
                const fs::path& directory);

}  // namespace judge::grading
