#include "judge/worker/input_run.hpp"

#include "judge/base/text/text.hpp"
#include "judge/grading/run/advice.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::worker {
namespace {

// These keep a result within one message of the broker.
constexpr Bytes most_shown_output = kibibytes(256);
constexpr Bytes most_shown_errors = kibibytes(64);

std::string shown_start(const Descriptor& file, Bytes most) {
    return excerpt(read_range(file.get(), {}, std::min(size_of(file.get()), most + Bytes{1})), most);
}

}  // namespace

queue::InputRun run_on_input(grading::JudgeContext& context, const Problem& problem,
                             const Program& submission, std::string_view input) {
    queue::InputRun result;
    GradeReport& graded = result.report.graded;
    graded.limits = problem.limits;
    const Program program = grading::with_included_files(problem, submission);
    const toolchain::Build build = context.compiler.build(program, problem.limits);
    graded.compilation = build.compilation;
    if (!build.executable) {
        graded.verdict = Verdict::compile_error;
        graded.message = grading::advise_on_compilation(context, problem, submission, build.compilation);
        return result;
    }
    const TemporaryDirectory work(context.cache.scratch(), "input-");
    const TestCase test{.name = "input", .input = work.path() / "input", .verbatim_input = true};
    write_file(test.input, input);
    sandbox::RunLimits limits = grading::run_limits_for(problem.limits);
    limits.cpu_time = problem.limits.time;
    const grading::SolutionRun run = grading::execute_solution({.judge = context,
                                                                .problem = problem,
                                                                .program = *build.executable,
                                                                .limits = limits,
                                                                .stop = context.stop},
                                                               test);
    graded.verdict = run.succeeded() ? Verdict::accepted : grading::verdict_of_failure(run);
    if (!run.succeeded()) {
        graded.message = "the program " + grading::describe_failure(run, limits);
    } else if (run.lacks_output_file) {
        graded.message = "the program did not write its output to the file " + problem.output_file;
    }
    result.output = shown_start(run.output, most_shown_output);
    result.output_size = size_of(run.output.get());
    result.errors = toolchain::with_own_name(program, shown_start(run.errors, most_shown_errors));
    result.cpu_time = run.cpu_time;
    result.memory = run.peak_memory;
    return result;
}

}  // namespace judge::worker
