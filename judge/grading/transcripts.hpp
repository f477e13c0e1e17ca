#pragma once

#include <span>

#include "judge/grading/check/checker.hpp"
#include "judge/grading/run/execution.hpp"

namespace judge::grading {

// Gives the first few failed tests of an interactive problem their transcripts. Listening would slow a run,
// so each is run a second time, and nothing else of its result changes.
void add_transcripts(const RunContext& solution, const Checker& checker, std::span<const TestCase> tests,
                     std::span<TestResult> results);

}  // namespace judge::grading
