#pragma once

#include <optional>

#include "judge/base/files/temporary_directory.hpp"
#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::grading {

class Transcript;

// Gives a run's own directory the program and its sources.
void link_program(const toolchain::Executable& program, const fs::path& directory);

// Opens a file. One that an editor gave a byte-order mark, UTF-16 or CRLF reads as the clean
// file would.
Descriptor open_as_plain_text(const fs::path& path);
// The same for a test's input or answer. Throws JudgeError for UTF-16 or UTF-32 with no byte-order mark.
Descriptor open_test_file(const fs::path& path);
Descriptor open_test_input(const TestCase& test);
// Empty of content for a test that has none.
Descriptor open_test_answer(const TestCase& test);
// The clean form of such a file, or nothing if it is clean as it is.
Descriptor cleaned_test_file(const Descriptor& file);
// Opens what a sandboxed program left in `folder`. Empty unless it is an ordinary file that we may read.
Descriptor open_left_file(const Descriptor& folder, const std::string& name);

// Where a program runs once, with the test's arguments and files: its own directory if that will do, or else
// a fresh one that lasts as long as this does.
class ProgramPlace {
public:
    ProgramPlace(JudgeContext& context, const toolchain::Executable& program, const TestCase& test,
                 const sandbox::RunLimits& limits, bool may_write_files, bool needs_fresh_directory = false);

    sandbox::RunRequest request;

private:
    std::optional<TemporaryDirectory> directory_;
};

// Runs a program once, with the test's input, arguments and files.
sandbox::RunResult execute(JudgeContext& context, const toolchain::Executable& program, const TestCase& test,
                           const sandbox::RunLimits& limits, bool may_write_files,
                           const std::stop_token& stop, int likely_output = -1);

// Adds the processes that a driver needs, if this program was built with one that forks.
sandbox::RunLimits with_driver_processes(const Problem& problem, const toolchain::Executable& program,
                                         sandbox::RunLimits limits);

// How much of a run is kept in its result. Each includes those before it.
enum class Detail {
    failures,     // the excerpts of a failed test
    differences,  // where a wrong answer differs
    everything,   // the excerpts of a passed test
};

// What all the runs of one solution have in common.
struct RunContext {
    JudgeContext& judge;
    const Problem& problem;
    const toolchain::Executable& program;
    sandbox::RunLimits limits;
    std::stop_token stop{};
    Detail detail = Detail::failures;
    Transcript* transcript = nullptr;  // if set, gets the last interactive run, whose times then mean little
};

struct SolutionRun : sandbox::RunResult {
    bool lacks_output_file = false;  // and `output` is empty
};

// The same for a solution, which reads and writes the problem's named files if it has any.
SolutionRun execute_solution(const RunContext& solution, const TestCase& test);

// Why a run did not succeed, as a clause: "was killed by SIGSEGV (…)".
std::string describe_failure(const sandbox::Outcome& outcome, const sandbox::RunLimits& limits);
// The end of what it wrote to stderr, after the heading of an exception that began earlier.
std::string last_errors(const sandbox::RunResult& run);

}  // namespace judge::grading
