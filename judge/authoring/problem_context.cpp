#include "judge/authoring/problem_context.hpp"

#include <tuple>

#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"

namespace judge::authoring {
namespace {

std::size_t index_of_typical(const std::vector<TestCase>& tests) {
    using Settings = std::tuple<std::vector<std::string>, std::vector<std::string>, ValidatorArguments>;
    std::map<Settings, std::size_t> uses;
    std::size_t most = 0;
    std::size_t typical = 0;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const TestCase& test = tests[index];
        std::size_t& count = uses[{test.arguments, test.checker_arguments, test.validator_arguments}];
        // A tie goes to the later test, whose group is likely to allow more.
        if (!test.is_sample() && ++count >= most) {
            most = count;
            typical = index;
        }
    }
    return typical;
}

ProgramOutput output_of_run(const sandbox::RunResult& result, const sandbox::RunLimits& limits) {
    ProgramOutput printed{.output = read_up_to(result.output.get(), size_of(result.output.get())),
                          .errors = std::string(trimmed(grading::last_errors(result))),
                          .failure = {},
                          .cpu_time = result.cpu_time};
    if (!result.succeeded()) {
        printed.cause = grading::describe_failure(result, limits);
        printed.failure =
            printed.cause + (printed.errors.empty() ? "" : ": " + excerpt(printed.errors, Bytes{300}));
    }
    return printed;
}

}  // namespace

ProblemContext::ProblemContext(grading::JudgeContext& the_context, Problem the_problem)
    : context(the_context),
      problem(std::move(the_problem)),
      checker(context, problem),
      static_validator(context, problem),
      scorer(context, problem),
      validators(context, problem),
      typical_(index_of_typical(problem.tests)) {}

bool ProblemContext::has_plain_runs() const {
    return !problem.interactive && problem.most_passes == 1 && !problem.submit_answer &&
           !problem.has_two_steps && problem.input_file.empty() && problem.output_file.empty();
}

void ProblemContext::build_judges() {
    checker.build();
    static_validator.build();
    scorer.build();
}

ProgramOutput ProblemContext::run(const toolchain::Executable& program, const TestCase& test,
                                  const sandbox::RunLimits& limits) const {
    return output_of_run(
        grading::execute(context, program, test, grading::with_driver_processes(problem, program, limits),
                         problem.allow_file_writing, context.stop),
        limits);
}

ProgramOutput ProblemContext::run_solution(const toolchain::Executable& program, const TestCase& test,
                                           const sandbox::RunLimits& limits) const {
    const grading::SolutionRun result = grading::execute_solution(
        {.judge = context, .problem = problem, .program = program, .limits = limits, .stop = context.stop},
        test);
    ProgramOutput printed = output_of_run(result, limits);
    if (printed.failure.empty() && result.lacks_output_file) {
        printed.failure = printed.cause = "did not write its output to the file " + problem.output_file;
    }
    return printed;
}

grading::Check ProblemContext::check(TestCase test, std::string_view answer, std::string_view output) const {
    const MemoryFile answer_file(answer);
    test.answer = answer_file.path();
    return checker.check(test, MemoryFile(output).get(), context.stop);
}

TestCase ProblemContext::new_test() const {
    if (problem.tests.empty()) {
        return {.name = "new input", .checker_arguments = problem.checker_arguments};
    }
    const TestCase& typical = typical_test();
    return {.name = "new input",
            .arguments = typical.arguments,
            .checker_arguments = typical.checker_arguments,
            .validator_arguments = typical.validator_arguments,
            .validator_calls = typical.validator_calls,
            .output_validator = typical.output_validator};
}

void require_plain_runs(const ProblemContext& tools, std::string_view what) {
    if (!tools.has_plain_runs()) {
        throw InputError(
            {.code = "unsupported-package",
             .message = std::string(what) + " needs solutions that read stdin and write stdout, in one go",
             .hint = "Plain `judge verify` works for every kind of problem.",
             .file = tools.problem.manifest()});
    }
}

GeneratorCall filled_in(GeneratorCall call, const std::map<std::string, std::string>& values) {
    for (std::string& argument : call.arguments) {
        argument = replace_each(std::move(argument), values);
    }
    return call;
}

}  // namespace judge::authoring
