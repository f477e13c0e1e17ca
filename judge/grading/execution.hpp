#pragma once

#include "judge/grading/workshop.hpp"
#include "judge/model/problem.hpp"

namespace judge::grading {

// Gives a run's own directory the program and its sources.
void link_program(const toolchain::Executable& program, const fs::path& directory);

// Opens an input or an answer. One that an editor gave a byte-order mark, UTF-16 or CRLF reads as the clean
// file would.
Descriptor open_test_file(const fs::path& path);

// Runs a program once, with the test's input, arguments and files.
sandbox::RunResult execute(Workshop& workshop, const toolchain::Executable& program, const TestCase& test,
                           const sandbox::RunLimits& limits, bool may_write_files,
                           const std::stop_token& stop);

// Why a run did not succeed, as a clause: "was killed by SIGSEGV (…)".
std::string describe_failure(const sandbox::Outcome& outcome, const sandbox::RunLimits& limits);
// The end of what it wrote to stderr.
std::string last_errors(const sandbox::RunResult& run);

}  // namespace judge::grading
