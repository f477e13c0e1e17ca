#pragma once

#include <chrono>

#include "judge/authoring/input_validators.hpp"
#include "judge/grading/check/checker.hpp"
#include "judge/grading/check/static_validation.hpp"
#include "judge/grading/score/scorer.hpp"

namespace judge::authoring {

// Text in memory that can stand where a test names a file, for as long as this lives.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view text) : file_(memory_file(text)) {}
    explicit MemoryFile(Descriptor file) : file_(std::move(file)) {}

    int get() const { return file_.get(); }
    fs::path path() const { return "/proc/self/fd/" + std::to_string(get()); }
    std::string text() const { return read_range(get(), {}, size_of(get())); }

private:
    Descriptor file_;
};

class Stopwatch {
public:
    Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// What a generator or a reference solution printed.
struct ProgramOutput {
    std::string output;
    std::string errors;
    std::string failure;  // a clause such as "exited with code 1"; empty if it succeeded
    Seconds cpu_time{};
    std::string cause{};  // `failure` without the excerpt of `errors`
};

// A problem with its validators and checker: what every tool of this layer works on.
struct ProblemContext {
    // Builds the input validators. The rest is left to build_judges.
    ProblemContext(grading::JudgeContext& the_context, Problem the_problem);
    ProblemContext(const ProblemContext&) = delete;
    ProblemContext& operator=(const ProblemContext&) = delete;

    std::size_t jobs() const { return context.runner.slots(); }
    // Whether a solution turns stdin into stdout in one go, as `run` and `check` take for granted.
    bool has_plain_runs() const;
    // Builds the checker, the static validator and the grader. Throws JudgeError if one does not compile.
    void build_judges();
    ProgramOutput run(const toolchain::Executable& program, const TestCase& test,
                      const sandbox::RunLimits& limits) const;
    // The same for a solution, which uses the problem's named files if it has any.
    ProgramOutput run_solution(const toolchain::Executable& program, const TestCase& test,
                               const sandbox::RunLimits& limits) const;
    // `test` gives the input and the settings.
    grading::Check check(TestCase test, std::string_view answer, std::string_view output) const;
    // The secret test whose settings most secret tests share. New inputs are run with those.
    const TestCase& typical_test() const { return problem.tests[typical_]; }
    // Those settings alone, or the problem's own if it has no tests.
    TestCase new_test() const;

    grading::JudgeContext& context;
    Problem problem;
    grading::Checker checker;
    grading::StaticValidator static_validator;
    grading::Scorer scorer;
    InputValidators validators;

private:
    std::size_t typical_;
};

// Throws InputError for a problem on which `what` cannot work.
void require_plain_runs(const ProblemContext& tools, std::string_view what);

GeneratorCall filled_in(GeneratorCall call, const std::map<std::string, std::string>& values);

}  // namespace judge::authoring
