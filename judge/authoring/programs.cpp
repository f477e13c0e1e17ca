#include "judge/authoring/programs.hpp"

#include <chrono>
#include <thread>

#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/grader.hpp"
#include "judge/grading/run/other_versions.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::authoring {

namespace {

Finding skipped_for(const Diagnostic& cause, const fs::path& path) {
    return {.severity = Severity::warning,
            .diagnostic = {
                .code = "program-skipped",
                .message = "this program was not run: " + cause.message,
                .hint = cause.code == "unknown-language"
                            ? "Add its language to a languages.yaml of your own; see docs/languages.md."
                            : cause.hint,
                .file = path}};
}

Solution with_outputs(const Problem& problem, const package::ExampleSubmission& submission) {
    Solution solution{submission, {}};
    try {
        solution.answers.emplace(problem, submission.path);
    } catch (const InputError& error) {
        solution.build_failure = skipped_for(error.diagnostic(), submission.path);
    }
    return solution;
}

Built build_or_explain(grading::JudgeContext& context, const fs::path& path, const Limits& limits,
                       const std::function<Program()>& read, bool in_any_version) {
    Built built;
    toolchain::Build build;
    try {
        built.source = read();
        build = in_any_version ? grading::build_in_any_version(context, built.source, limits)
                               : context.compiler.build(built.source, limits);
    } catch (const DiagnosedError& error) {
        if (dynamic_cast<const InputError*>(&error) == nullptr &&
            error.diagnostic().code != "missing-compiler") {
            throw;
        }
        built.build_failure = skipped_for(error.diagnostic(), path);
        return built;
    }
    built.executable = std::move(build.executable);
    if (!built.executable) {
        built.build_failure = {
            .severity = Severity::error,
            .diagnostic = {.code = "compile-error",
                           .message = "this program does not compile: " + build.compilation.failure,
                           .hint = "Mend it; it is compiled as a submission is.",
                           .file = path}};
    }
    return built;
}

}  // namespace

Built try_to_build(grading::JudgeContext& context, const fs::path& path, const Limits& limits,
                   const std::function<Program()>& read) {
    return build_or_explain(context, path, limits, read, true);
}

Program read_example(const Problem& problem, const package::ExampleSubmission& submission) {
    Program program = grading::read_solution(problem, submission.path, submission.language);
    // No team may send a script, but an olympiad task's own solution may be one.
    if (problem.is_olympiad_task() && problem.languages.empty() &&
        program.language == toolchain::script_language) {
        return program;
    }
    grading::require_allowed(problem, program);
    program.over_size_limit =
        toolchain::read_program(submission.path, submission.language, problem.limits.code).over_size_limit;
    if (program.is_directory && !submission.entry_point.empty()) {
        program.entry_point = submission.entry_point;
    }
    return program;
}

std::vector<Solution> build_solutions(grading::JudgeContext& context, const Problem& problem,
                                      const std::vector<package::ExampleSubmission>& submissions) {
    std::vector<Solution> solutions(submissions.size());
    parallel_for(submissions.size(), context.runner.slots(), [&](std::size_t index) {
        const package::ExampleSubmission& submission = submissions[index];
        const auto read = [&] { return read_example(problem, submission); };
        // An ICPC package's solutions show what a team would get, so they are compiled just as a team's are.
        const bool in_any_version = problem.is_olympiad_task();
        solutions[index] =
            // An olympiad task keeps the programs that write the outputs.
            problem.submit_answer && !(problem.is_olympiad_task() && fs::is_regular_file(submission.path))
                ? with_outputs(problem, submission)
                : Solution{submission,
                           build_or_explain(context, submission.path, problem.limits, read, in_any_version)};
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
