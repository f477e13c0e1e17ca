#include "judge/authoring/programs.hpp"

#include <chrono>
#include <thread>

#include "judge/base/parallel.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/package_program.hpp"
#include "judge/toolchain/source.hpp"

namespace judge::authoring {

Built try_to_build(grading::Workshop& workshop, const fs::path& path, const Limits& limits,
                   const std::function<Program()>& read) {
    Built built;
    try {
        built.source = read();
    } catch (const InputError& error) {
        const Diagnostic& cause = error.diagnostic();
        built.trouble = {Severity::warning,
                         {.code = "program-skipped",
                          .message = "this program was not run: " + cause.message,
                          .hint = cause.code == "unknown-language"
                                      ? "Only C++ is run. Port it, or move it out of this folder."
                                      : cause.hint,
                          .file = path}};
        return built;
    }
    toolchain::Build build = workshop.compiler.build(built.source, limits);
    built.executable = std::move(build.executable);
    if (!built.executable) {
        built.trouble = {Severity::error,
                         {.code = "compile-error",
                          .message = "this program does not compile: " + build.compilation.failure,
                          .hint = "Mend it; it is compiled as a submission is.",
                          .file = path}};
    }
    return built;
}

std::vector<Solution> build_solutions(grading::Workshop& workshop, const Problem& problem,
                                      const std::vector<package::ExampleSubmission>& submissions) {
    std::vector<Solution> solutions(submissions.size());
    parallel_for(submissions.size(), workshop.runner.slots(), [&](std::size_t index) {
        const package::ExampleSubmission& submission = submissions[index];
        const auto read = [&] {
            Program program = grading::read_solution(problem, submission.path, submission.language);
            program.over_size_limit =
                toolchain::read_program(submission.path, submission.language, problem.limits.code)
                    .over_size_limit;
            return program;
        };
        solutions[index] = {submission, try_to_build(workshop, submission.path, problem.limits, read)};
    });
    return solutions;
}

bool may_read_clock(const Program& program) {
    return std::ranges::any_of(program.files, [](const auto& file) {
        return contains(file.second, "time(") || contains(file.second, "time (") ||
               contains(file.second, "_clock");
    });
}

void wait_for_next_second() {
    using namespace std::chrono;
    // time() reads a coarse clock, which lags by a tick.
    std::this_thread::sleep_until(ceil<seconds>(system_clock::now()) + milliseconds(20));
}

}  // namespace judge::authoring
