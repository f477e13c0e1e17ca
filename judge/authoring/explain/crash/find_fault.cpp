#include <fmt/format.h>

#include <csignal>

#include "judge/authoring/explain/crash/checked_build.hpp"
#include "judge/authoring/explain/crash/fault_wording.hpp"
#include "judge/authoring/explain/crash/sanitizer_report.hpp"
#include "judge/authoring/explain/crash/traceback.hpp"
#include "judge/authoring/explain/failed_test.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/package_program.hpp"

namespace judge::authoring {
namespace {

// What the package adds to a submission is not the contestant's to mend, or to see.
Program own_part(const FailedTest& failed) {
    Program own = failed.program;
    std::erase_if(own.files, [&](const auto& file) {
        return grading::is_included_file(failed.problem, file.first, file.second);
    });
    return own;
}

std::string all_errors(const grading::JudgedRun& run) {
    return read_range(run.errors.get(), {}, size_of(run.errors.get()));
}

// Of several faults, the one that best accounts for the verdict.
std::optional<Fault> likeliest_fault(SanitizerReport report, const TestResult& result) {
    const bool overflowed = report.fatal && report.fatal->cause == "stack-overflow";
    if (result.verdict == Verdict::memory_limit_exceeded && overflowed) {
        return report.fatal;
    }
    // The checked build has larger frames and a smaller stack, so its overflow may be its own.
    if (overflowed && result.signal != SIGSEGV) {
        report.fatal.reset();
    }
    // A program survives wrong arithmetic, so that is seldom why it died.
    const auto can_kill = [](const Fault& fault) {
        return fault.cause != "signed-overflow" && fault.cause != "bad-shift";
    };
    const auto deadly = std::ranges::find_if(report.survived, can_kill);
    if (deadly != report.survived.end()) {
        return *deadly;
    }
    if (report.fatal && !report.survived.empty()) {
        const Fault& first = report.survived.front();
        report.fatal->message += fmt::format("; before that, on line {}: {}", first.line, first.message);
    }
    return report.fatal || report.survived.empty() ? report.fatal : report.survived.front();
}

Fault unstable_fault(std::string_view compiler_log, const Program& program) {
    constexpr std::string_view symptom = "the program behaves differently when it is built another way";
    for (const std::string_view line : lines_of(compiler_log)) {
        const std::optional<SourcePlace> place =
            contains(line, "uninitialized]") ? place_named_in(line, program) : std::nullopt;
        if (place) {
            return place->fault("uninitialised", fmt::format("{}, and the compiler warns that {}", symptom,
                                                             text_between(line, "warning: ", " [-W")));
        }
    }
    return {.cause = "unstable",
            .message =
                fmt::format("{}, so look for an uninitialised variable, or a seed from the clock", symptom)};
}

std::optional<Fault> checked_fault(const FailedTest& failed) {
    const toolchain::Build build = build_checked(failed.context, failed.program, failed.problem.limits);
    if (!build.executable) {
        throw std::runtime_error("it does not build with the sanitizers: " + build.compilation.failure);
    }
    Problem roomy = failed.problem;
    roomy.limits.time = failed.time_left() + Seconds(1);
    roomy.limits.memory = memory_when_checked(failed.problem.limits);
    roomy.limits.output += mebibytes(1);
    sandbox::RunLimits limits = grading::run_limits_for(roomy.limits);
    // A run that is stopped leaves what it had found by then. One that ends needs time for its checker.
    limits.cpu_time = limits.wall_time = std::max(Seconds(0.1), failed.time_left() * 0.7);
    failed.context.progress.show("Running it under the sanitizers", 0, 0);
    const grading::JudgedRun run = grading::judge_run_once(failed.context, roomy, failed.checker,
                                                           *build.executable, failed.test, limits);

    const Program own = own_part(failed);
    if (std::optional<Fault> fault = likeliest_fault(SanitizerReport(all_errors(run), own), failed.result)) {
        return fault;
    }
    if (run.stopped_for_time) {
        throw Cancelled{};
    }
    const bool was_wrong = failed.result.verdict == Verdict::wrong_answer;
    const bool finished =
        run.result.verdict == Verdict::accepted || run.result.verdict == Verdict::wrong_answer;
    const bool differs =
        run.result.verdict != failed.result.verdict ||
        run.result.excerpts.value_or(Excerpts{}).output != failed.result.excerpts.value_or(Excerpts{}).output;
    if (finished && differs && (was_wrong || failed.result.verdict == Verdict::run_time_error)) {
        // The log has the user's name for a lone file, and the places go by ours.
        return unstable_fault(own.is_directory
                                  ? build.compilation.log
                                  : replace_all(build.compilation.log, own.name, own.files.begin()->first),
                              own);
    }
    return std::nullopt;
}

}  // namespace

std::optional<Fault> find_fault(const FailedTest& failed) {
    std::optional<Fault> fault;
    if (toolchain::language_named(failed.program.language).gcc_shortcuts) {
        fault = checked_fault(failed);
    } else if (failed.result.verdict != Verdict::wrong_answer) {
        fault = read_traceback(all_errors(failed.rerun()), own_part(failed));
    }
    if (!fault && failed.result.verdict == Verdict::run_time_error && failed.result.exit_code) {
        return Fault{.cause = "exit-code",
                     .message = failed.result.message + ", and only 0 counts as success"};
    }
    return fault;
}

}  // namespace judge::authoring
