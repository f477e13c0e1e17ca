#include "judge/grading/check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/check/task_protocols.hpp"
#include "judge/grading/check/validator_protocol.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/sandbox/repeat.hpp"

namespace judge::grading {
namespace {

// testlib fails on --testset and --group in an interactor, and its older versions do in a checker too.
bool takes_testset(const Program& program, bool is_interactor) {
    const auto has = [&](std::string_view text) {
        return std::ranges::any_of(program.files,
                                   [&](const auto& file) { return contains(file.second, text); });
    };
    return !has("Program must be run with the following arguments") ||
           (!is_interactor && has("checker.setTestset"));
}

// They are among an input validator's. testlib would take any other word for the name of a file to write.
std::vector<std::string> testset_arguments(const TestCase& test) {
    const auto found = test.validator_arguments.find("");
    std::vector<std::string> words;
    for (std::size_t at = 0; found != test.validator_arguments.end() && at + 1 < found->second.size(); ++at) {
        if (found->second[at] == "--testset" || found->second[at] == "--group") {
            words.insert(words.end(), {found->second[at], found->second[at + 1]});
        }
    }
    return words;
}

}  // namespace

void Checker::build() {
    std::vector<fs::path> sources = problem_.output_validators;
    if (!problem_.interactor.empty() || problem_.manager) {
        sources.push_back(problem_.manager ? problem_.manager->source : problem_.interactor);
    }
    const bool lacks_interactor =
        problem_.checker_protocol == Protocol::testlib ? problem_.interactor.empty() : sources.empty();
    if ((problem_.interactive && lacks_interactor) || (problem_.most_passes > 1 && sources.empty())) {
        throw JudgeError({.code = "package-program-failed",
                          .message = problem_.interactive
                                         ? "the problem is interactive, but has no program to interact with"
                                         : "the problem is multi-pass, but has no output validator",
                          .hint = "Add one, or change the problem's type.",
                          .file = problem_.directory});
    }
    std::map<std::size_t, toolchain::Executable> built;
    std::mutex mutex;
    parallel_for(sources.size(), context_.runner.slots(), [&](std::size_t index) {
        const Program source = read_tool(problem_, sources[index]);
        toolchain::Executable program = build_or_blame(context_, source, sources[index]);
        const std::scoped_lock lock(mutex);
        if (problem_.checker_protocol == Protocol::testlib) {
            const bool is_interactor = index >= problem_.output_validators.size();
            (is_interactor ? interactor_takes_testset_ : checker_takes_testset_) =
                takes_testset(source, is_interactor);
        }
        built.emplace(index, std::move(program));
    });
    validators_.clear();
    interactor_.clear();
    for (auto& [index, program] : built) {
        (index < problem_.output_validators.size() ? validators_ : interactor_).push_back(std::move(program));
    }
}

std::span<const toolchain::Executable> Checker::validators_for(const TestCase& test) const {
    for (std::size_t index = 0; index < validators_.size(); ++index) {
        if (problem_.output_validators[index].filename() == test.output_validator) {
            return std::span(validators_).subspan(index, 1);
        }
    }
    return validators_;
}

TestCase Checker::for_interactor(TestCase test) const {
    if (interactor_takes_testset_) {
        test.checker_arguments = testset_arguments(test);
    }
    return test;
}

std::span<const toolchain::Executable> Checker::interactors(const TestCase& test) const {
    return problem_.interactive && interactor_.empty() ? validators_for(test) : std::span(interactor_);
}

std::string Checker::digest() const {
    std::string digest = problem_.checker;
    digest += problem_.checker_protocol == Protocol::testlib ? " testlib" : "";
    if (!problem_.input_file.empty() || !problem_.output_file.empty()) {
        digest += fmt::format(" <{} >{}", problem_.input_file, problem_.output_file);
    }
    if (problem_.is_olympiad_task()) {
        const Manager manager = problem_.manager.value_or(Manager{});
        digest += fmt::format(" {} {} {} {} {}", static_cast<int>(problem_.checker_protocol),
                              problem_.has_two_steps, manager.processes, manager.solution_opens_fifos,
                              manager.solution_gets_index);
    }
    for (const auto* programs : {&validators_, &interactor_}) {
        for (const toolchain::Executable& program : *programs) {
            digest += " " + program.digest;
        }
    }
    if (!validators_.empty() || !interactor_.empty()) {
        const Limits& limits = problem_.limits;
        digest += fmt::format(" {} {} {} {} {} {} {}", limits.validation_time.count(),
                              limits.validation_memory.count, limits.validation_output.count,
                              static_cast<int>(problem_.format), problem_.interactive, problem_.most_passes,
                              problem_.scoring.has_value());
    }
    return digest;
}

Check Checker::check(const TestCase& test, int output, const std::stop_token& stop,
                     const ValidatorDirectory* earlier, const toolchain::Executable* submission) const {
    if (validators_.empty()) {
        seek_to_start(output);
        const checkers::Result result =
            checkers::check(problem_.checker, open_test_answer(test).get(), output, test.checker_arguments);
        return {.outcome = result.outcome,
                .message = result.message,
                .feedback = result.message,
                .message_source = MessageSource::built_in_checker};
    }
    Check all;
    for (const toolchain::Executable& validator : validators_for(test)) {
        Check check = with_score_checked(
            problem_, run_validator(validator, test, output, stop, earlier, submission), test.is_sample());
        check.inherit_from(all);
        all = std::move(check);
        if (!all.accepted()) {
            break;
        }
    }
    return all;
}

Check Checker::run_validator(const toolchain::Executable& validator, const TestCase& test, int output,
                             const std::stop_token& stop, const ValidatorDirectory* earlier,
                             const toolchain::Executable* submission) const {
    const bool speaks_testlib = problem_.checker_protocol == Protocol::testlib;
    const bool is_tasks_own = !speaks_testlib && problem_.checker_protocol != Protocol::icpc;
    std::shared_ptr<const ValidatorDirectory> workdir;
    const sandbox::RunResult run = sandbox::repeat_if_killed([&] {
        workdir = std::make_shared<ValidatorDirectory>(context_, validator, problem_.limits);
        if (earlier != nullptr) {
            workdir->continue_from(*earlier);
        }
        if (submission != nullptr) {
            workdir->add_submission(problem_, *submission);
        }
        if (is_tasks_own) {
            return context_.runner.run(
                task_checker_request(problem_.checker_protocol, *workdir, test, output), stop);
        }
        const std::string input = workdir->add_input(test);
        const std::string answer = workdir->add_answer(test);
        sandbox::RunRequest request =
            speaks_testlib
                ? workdir->request({input, workdir->add(".test.out", output), answer},
                                   checker_takes_testset_ ? testset_arguments(test) : test.checker_arguments)
                : workdir->request({input, answer, ValidatorDirectory::feedback_folder},
                                   test.checker_arguments);
        request.input = speaks_testlib ? -1 : output;
        return context_.runner.run(request, stop);
    });
    if (is_tasks_own) {
        return read_task_checker_run(problem_.checker_protocol, run, *workdir, test);
    }
    return speaks_testlib ? read_testlib_run(problem_, "checker", run, workdir->limits())
                          : read_validator_run(problem_, "output validator", run, workdir, earlier);
}

}  // namespace judge::grading
