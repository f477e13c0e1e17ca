#include "judge/authoring/explain/difference.hpp"
#include "judge/authoring/explain/failed_test.hpp"
#include "judge/authoring/shrink/counterexample.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/run/package_program.hpp"

namespace judge::authoring {
namespace {

constexpr Bytes longest_shown = kibibytes(4);
constexpr Bytes longest_shrunk = mebibytes(8);

std::string whole_text(const Descriptor& file) {
    return read_range(file.get(), {}, size_of(file.get()));
}

void show_case(const Counterexample& found, Explanation& explanation) {
    explanation.input = excerpt(found.the_case.input, longest_shown);
    explanation.expected = excerpt(found.the_case.answer, longest_shown);
    explanation.output = excerpt(found.output, longest_shown);
    const Fault fault = slight_difference(found.the_case.answer, found.output)
                            .value_or(Fault{.cause = "different-output", .message = found.result.message});
    explanation.cause = fault.cause;
    explanation.message = fault.message;
}

// Why it could not be shrunk, or nothing.
std::string shrink_into(const FailedTest& failed, const Counterexample& found, Explanation& explanation) {
    if (failed.problem.format == PackageFormat::loose) {
        return "nothing here can give the answer to a smaller one; `judge stress` does that with a brute "
               "force";
    }
    // New inputs are then run with this test's arguments.
    Problem narrowed = failed.problem;
    narrowed.tests = {failed.test};
    ProblemContext tools(failed.context, std::move(narrowed));
    if (!tools.has_plain_runs() || !failed.test.files.empty()) {
        return "this problem's programs do not simply read stdin and write stdout";
    }
    if (!tools.validators.can_vouch()) {
        return "the package has no input validator that runs here";
    }
    const std::optional<CaseMaker> maker = answerer_for(failed.problem, tools);
    if (!maker) {
        return "the package has no accepted solution that runs here";
    }
    tools.checker.build();
    const auto show_shrunk = [&](const Counterexample& smaller) {
        show_case(smaller, explanation);
        explanation.message.insert(0, "on the smallest failing input found, ");
        explanation.is_shrunk = true;
    };
    const Counterexample smallest =
        shrunk(tools, *maker, failed.executable, found, failed.time_left(), show_shrunk);
    if (smallest.shrinking == Shrinking::out_of_time) {
        throw Cancelled{};
    }
    show_shrunk(smallest);
    return {};
}

}  // namespace

void explain_wrong_answer(const FailedTest& failed, Explanation& explanation) {
    // There, the answer file is not what the program should print.
    if (failed.problem.interactive || failed.problem.most_passes > 1) {
        return;
    }
    const grading::JudgedRun run = failed.rerun();
    if (run.result.verdict != Verdict::wrong_answer) {
        explanation.cause = "unstable";
        explanation.message = "the program gets " + std::string(code_of(run.result.verdict)) +
                              " when this test is run again, so it depends on the clock, on addresses or on "
                              "uninitialised memory";
        return;
    }
    const Descriptor input = grading::open_test_input(failed.test);
    const Counterexample found{.the_case = {.input = read_up_to(input.get(), longest_shrunk),
                                            .answer = whole_text(grading::open_test_answer(failed.test))},
                               .result = run.result,
                               .output = whole_text(run.output)};
    show_case(found, explanation);
    const std::string obstacle = size_of(input.get()) > longest_shrunk
                                     ? "it is larger than " + to_text(longest_shrunk)
                                     : shrink_into(failed, found, explanation);
    if (!obstacle.empty()) {
        explanation.message += "; the input was not shrunk, as " + obstacle;
    }
}

}  // namespace judge::authoring
