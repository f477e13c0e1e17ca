#include "judge/grading/check/task_protocols.hpp"

#include <fmt/format.h>

#include <cmath>

#include "judge/base/text/text.hpp"
#include "judge/grading/check/validator_protocol.hpp"
#include "judge/grading/run/execution.hpp"

namespace judge::grading {
namespace {

constexpr const char* lemon_score = "score";
constexpr const char* lemon_message = "message";

std::string start_of_stream(const Descriptor& stream) {
    return read_range(stream.get(), {}, std::min(size_of(stream.get()), kibibytes(64)));
}

// How one of a task's programs ended, and what it said.
struct TaskProgramRun {
    std::string_view role;
    const sandbox::RunResult& run;
    const sandbox::RunLimits& limits;
    std::string said;

    Check failed(std::string_view how) const {
        const std::string line = as_one_line(said);
        return {.message = fmt::format("the {} {}{}{}", role, how, line.empty() ? "" : ": ", line),
                .feedback = said};
    }

    Check earned(double share) const {
        if (share > 0) {
            return {.outcome = checkers::Outcome::accepted,
                    .feedback = said,
                    .reported = {.multiplier = share < 1 ? std::optional(share) : std::nullopt}};
        }
        // CMS shows a stock message for this.
        const std::string line =
            as_one_line(replace_all(replace_all(said, "translate:wrong", ""), "\n", " "));
        return {.outcome = checkers::Outcome::wrong_answer,
                .message = line.empty() ? fmt::format("the {} rejected the output", role) : line,
                .feedback = said};
    }

    // By a number on the first line of `printed`.
    Check scored(std::string_view printed, double full) const {
        constexpr double rounding_error = 1e-9;
        if (!run.succeeded()) {
            return failed(describe_failure(run, limits));
        }
        const std::string_view line = printed.substr(0, printed.find('\n'));
        const std::optional<double> number = parse_score(line);
        if (!number || *number < 0 || *number > full + rounding_error) {
            return failed(
                fmt::format("gave \"{}\" instead of a number from 0 to {}", as_one_line(line), full));
        }
        return earned(*number >= full ? 1 : *number / full);
    }

    Check by_exit_code(bool only_one_rejects) const {
        if (run.exceeded || !run.exit_code || (only_one_rejects && *run.exit_code > 1)) {
            return failed(describe_failure(run, limits));
        }
        return earned(*run.exit_code == 0 ? 1 : 0);
    }
};

}  // namespace

sandbox::RunRequest task_checker_request(Protocol protocol, const ValidatorDirectory& workdir,
                                         const TestCase& test, int output) {
    if (protocol == Protocol::syzoj) {
        workdir.add("input", open_test_input(test).get());
        workdir.add("answer", open_test_answer(test).get());
        workdir.add("user_out", output);
        return workdir.request({}, {});
    }
    const std::string input = workdir.add_input(test);
    const std::string answer = workdir.add_answer(test);
    const std::string printed = workdir.add(".test.out", output);
    const std::string folder = ValidatorDirectory::feedback_folder;
    switch (protocol) {
        case Protocol::qduoj:
            return workdir.request({input, printed}, {});
        case Protocol::dmoj:
            return workdir.request({input, printed, answer}, {});
        case Protocol::lemon:
            return workdir.request({input, printed, answer, test.checker_arguments.at(0)},
                                   {folder + lemon_score, folder + lemon_message});
        default:
            return workdir.request({input, answer, printed}, {});
    }
}

Check read_task_checker_run(Protocol protocol, const sandbox::RunResult& run,
                            const ValidatorDirectory& workdir, const TestCase& test) {
    constexpr double percent = 100;
    TaskProgramRun checker{
        .role = "checker", .run = run, .limits = workdir.limits(), .said = start_of_stream(run.errors)};
    switch (protocol) {
        case Protocol::cms:
            return checker.scored(start_of_stream(run.output), 1);
        case Protocol::syzoj:
            return checker.scored(trimmed(start_of_stream(run.output)), percent);
        case Protocol::lemon:
            checker.said = workdir.read_feedback(lemon_message);
            return checker.scored(trimmed(workdir.read_feedback(lemon_score)),
                                  parse_score(test.checker_arguments.at(0)).value_or(0));
        default:
            checker.said = start_of_stream(run.output) + checker.said;
            return checker.by_exit_code(protocol == Protocol::dmoj);
    }
}

Check read_printed_share(std::string_view role, const sandbox::RunResult& run,
                         const sandbox::RunLimits& limits) {
    return TaskProgramRun{.role = role, .run = run, .limits = limits, .said = start_of_stream(run.errors)}
        .scored(start_of_stream(run.output), 1);
}

}  // namespace judge::grading
