#include "judge/grading/checker.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <fmt/format.h>

#include "judge/base/text.hpp"
#include "judge/grading/execution.hpp"
#include "judge/grading/package_program.hpp"
#include "judge/sandbox/repeat.hpp"
#include "judge/toolchain/tool_run.hpp"

namespace judge::grading {
namespace {

constexpr int validator_accepts = 42;
constexpr int validator_rejects = 43;

// The validator could have left a link or a pipe under that name.
std::string read_feedback(const Descriptor& folder, const std::string& name) {
    const Descriptor file = try_open_at(folder.get(), name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    struct stat status{};
    if (!file || ::fstat(file.get(), &status) != 0 || !S_ISREG(status.st_mode)) {
        return {};
    }
    return read_up_to(file.get(), kibibytes(64));
}

std::string as_one_line(std::string_view text) {
    return printable_line(excerpt(trimmed(text), Bytes{300}));
}

Check interpret(const sandbox::RunResult& run, const sandbox::RunLimits& limits, const Descriptor& feedback) {
    Check check{.feedback = read_feedback(feedback, "judgemessage.txt")};
    std::string said = as_one_line(check.feedback);
    said = said.empty() ? as_one_line(read_feedback(feedback, "teammessage.txt")) : said;
    said = said.empty() ? as_one_line(last_errors(run)) : said;
    if (!run.exceeded && run.exit_code == validator_accepts) {
        check.outcome = checkers::Outcome::accepted;
    } else if (!run.exceeded && run.exit_code == validator_rejects) {
        check.outcome = checkers::Outcome::wrong_answer;
        check.message = said.empty() ? "the output validator rejected the output" : said;
    } else {
        check.message = fmt::format("the output validator {} instead of exiting with 42 or 43{}{}",
                                    describe_failure(run, limits), said.empty() ? "" : ": ", said);
    }
    return check;
}

}  // namespace

void Checker::build() {
    if (!problem_.output_validator.empty()) {
        validator_ = build_or_blame(workshop_, read_output_validator(problem_), problem_.output_validator);
    }
}

std::string Checker::digest() const {
    const Limits& limits = problem_.limits;
    return validator_ ? fmt::format("{} {} {} {}", validator_->digest, limits.validation_time.count(),
                                    limits.validation_memory.count, limits.validation_output.count)
                      : problem_.checker;
}

Check Checker::check(const TestCase& test, int output, const std::stop_token& stop) const {
    seek_to_start(output);
    if (validator_) {
        return run_validator(*validator_, test, output, stop);
    }
    const checkers::Result result =
        checkers::check(problem_.checker, open_test_file(test.answer).get(), output, test.checker_arguments);
    return {.outcome = result.outcome, .message = result.message, .feedback = result.message};
}

Check Checker::run_validator(const toolchain::Executable& validator, const TestCase& test, int output,
                             const std::stop_token& stop) const {
    // Hidden names, which none of the validator's own files can have.
    const std::string input_name = ".test.in";
    const std::string answer_name = ".test.ans";
    const std::string feedback_name = ".feedback/";
    const Limits& limits = problem_.limits;
    sandbox::RunRequest request{.command = validator.command,
                                .directory = {},
                                .writable = true,
                                .input = output,
                                .limits = {.cpu_time = limits.validation_time,
                                           .wall_time = limits.validation_time + Seconds(1),
                                           .memory = limits.validation_memory,
                                           .output = limits.validation_output}};
    request.command.insert(request.command.end(), {input_name, answer_name, feedback_name});
    request.command.insert(request.command.end(), test.checker_arguments.begin(),
                           test.checker_arguments.end());

    std::optional<TemporaryDirectory> directory;
    Descriptor feedback;
    const sandbox::RunResult run = sandbox::repeat_if_killed([&] {
        const fs::path top =
            directory.emplace(toolchain::writable_directory(workshop_.cache.scratch())).path();
        link_program(validator, top);
        copy_rest(open_test_file(test.input).get(), create_file(top / input_name, read_only_mode).get());
        copy_rest(open_test_file(test.answer).get(), create_file(top / answer_name, read_only_mode).get());
        fs::create_directory(top / feedback_name);
        fs::permissions(top / feedback_name, fs::perms::all);
        feedback = open_file(top / feedback_name, O_RDONLY | O_DIRECTORY);
        request.directory = top;
        return workshop_.runner.run(request, stop);
    });
    return interpret(run, request.limits, feedback);
}

}  // namespace judge::grading
