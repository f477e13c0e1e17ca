#include "judge/grading/check/interaction.hpp"

#include <fmt/format.h>

#include <functional>
#include <limits>

#include "judge/grading/check/transcript.hpp"
#include "judge/grading/check/validator_protocol.hpp"
#include "judge/sandbox/repeat.hpp"

namespace judge::grading {
namespace {

constexpr const char* interactor_output_name = "output";
constexpr Bytes room_for_a_long_log = mebibytes(512);

bool interactor_failed(const Interaction& interaction) {
    return interaction.check.outcome == checkers::Outcome::judge_error;
}

sandbox::RunRequest interactor_request(const Problem& problem, const ValidatorDirectory& workdir,
                                       const TestCase& test) {
    const std::string input = workdir.add_input(test);
    const std::string answer = workdir.add_answer(test);
    const std::string folder = ValidatorDirectory::feedback_folder;
    if (problem.interactor.empty()) {
        return workdir.request({input, answer, folder}, test.checker_arguments);
    }
    if (problem.checker_protocol == Protocol::dmoj) {
        return workdir.request({input, answer}, {});
    }
    sandbox::RunRequest request =
        workdir.request({input, folder + interactor_output_name, answer}, test.checker_arguments);
    // That file often repeats what the solution said.
    request.limits.output += problem.limits.output;
    return request;
}

// One pass of a solution against an interactor, which can be run more than once.
struct InteractivePass {
    const RunContext& solution;
    const toolchain::Executable& interactor;
    const TestCase& test;
    const ValidatorDirectory* earlier;

    std::optional<Bytes> most_relayed{};
    Bytes more_interactor_output{};
    std::optional<sandbox::Limit> interactor_exceeded{};  // the last time

    Interaction run() {
        JudgeContext& context = solution.judge;
        const Problem& problem = solution.problem;
        std::shared_ptr<const ValidatorDirectory> workdir;
        sandbox::InteractiveRequest request{
            .program = {}, .partner = {}, .time_limit = problem.limits.time, .most_relayed = most_relayed};
        const auto read_run = [&](const sandbox::RunResult& run) {
            return problem.interactor.empty()
                       ? read_validator_run(problem, "interactor", run, workdir, earlier)
                       : read_testlib_run(problem, "interactor", run, request.partner.limits);
        };
        request.program_may_finish = [&](const sandbox::RunResult& run) {
            return most_relayed ? !read_run(run).rejected() : read_run(run).accepted();
        };
        sandbox::InteractiveResult result = sandbox::repeat_if_killed([&] {
            workdir = std::make_shared<ValidatorDirectory>(context, interactor, problem.limits);
            if (earlier != nullptr) {
                workdir->continue_from(*earlier);
            }
            workdir->add_submission(problem, solution.program);
            const ProgramPlace place(context, solution.program, test,
                                     with_driver_processes(problem, solution.program, solution.limits),
                                     problem.allow_file_writing);
            request.program = place.request;
            request.partner = interactor_request(problem, *workdir, test);
            request.partner.limits.output += more_interactor_output;
            if (solution.transcript != nullptr) {
                solution.transcript->clear();
                request.listener = std::bind_front(&Transcript::add, solution.transcript);
            }
            return context.runner.run_interactive(request, solution.stop);
        });
        interactor_exceeded = result.partner.exceeded;

        Interaction interaction{.run = {std::move(result.program)}, .check = read_run(result.partner)};
        // What an interactor does when a deadlock is broken says nothing about either side.
        interaction.deadlocked = interaction.run.exceeded == sandbox::Limit::wall_time &&
                                 !result.partner_was_first && !result.partner.exceeded;
        interaction.interactor_decides =
            !interaction.deadlocked &&
            (interactor_failed(interaction) || (result.partner_was_first && interaction.check.rejected()));
        if (result.partner.exceeded == sandbox::Limit::wall_time) {
            interaction.check.message = "the interactor hung, and did not react to the end of its input";
        }
        if (!problem.interactor.empty()) {
            Descriptor file = workdir->open_feedback(interactor_output_name);
            interaction.run.output = file ? std::move(file) : memory_file();
        }
        return interaction;
    }
};

// Runs the pass again with the solution's output counted, to see if that is what the interactor failed of.
std::optional<Interaction> blame_on_flood(InteractivePass& pass) {
    const bool logged_too_much = pass.interactor_exceeded == sandbox::Limit::output;
    // A long dialogue is no fault by itself, so after a mere crash only what was left unread counts.
    pass.most_relayed = pass.interactor_exceeded ? pass.solution.limits.output
                                                 : Bytes{std::numeric_limits<std::uint64_t>::max()};
    pass.more_interactor_output = logged_too_much ? room_for_a_long_log : Bytes{};
    Interaction again = pass.run();
    if (again.run.exceeded == sandbox::Limit::output) {
        again.interactor_decides = false;
        return again;
    }
    // An interactor must keep to its limits with a right solution, but a wrong one can make any log long.
    const bool crashed = again.run.signal || again.run.exit_code.value_or(0) != 0;
    const bool is_wrong = again.check.rejected() || crashed || again.run.exceeded ||
                          again.run.cpu_time > pass.solution.problem.limits.time;
    if (logged_too_much && !interactor_failed(again) && is_wrong) {
        return again;
    }
    return std::nullopt;
}

}  // namespace

Interaction interact(const RunContext& solution, const toolchain::Executable& interactor,
                     const TestCase& test, const ValidatorDirectory* earlier) {
    InteractivePass pass{.solution = solution, .interactor = interactor, .test = test, .earlier = earlier};
    Interaction interaction = pass.run();
    if (interaction.interactor_decides && interactor_failed(interaction) &&
        pass.interactor_exceeded != sandbox::Limit::wall_time) {
        if (std::optional<Interaction> flood = blame_on_flood(pass)) {
            return std::move(*flood);
        }
    }
    return interaction;
}

Descriptor make_interactive_answer(const RunContext& solution, const toolchain::Executable& interactor,
                                   const TestCase& test) {
    Interaction interaction = interact(solution, interactor, test, nullptr);
    if (interaction.check.accepted() && interaction.run.succeeded()) {
        return std::move(interaction.run.output);
    }
    const std::string cause = interaction.interactor_decides || interaction.run.succeeded()
                                  ? interaction.check.message
                                  : "the solution " + describe_failure(interaction.run, solution.limits);
    throw JudgeError({.code = "package-program-failed",
                      .message = fmt::format("making the answer to {}: {}", test.name, cause),
                      .hint = "Mend the main solution or the interactor, or tell the problem's author.",
                      .file = solution.problem.interactor});
}

}  // namespace judge::grading
