#include "judge/grading/block_count.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/grading/block_counter_source.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/grading/unseen_work.hpp"

namespace judge::grading {
namespace {

// More than starting and counting to the floor can explain.
Seconds time_of_unseen_work(const SearchFloor& floor) {
    return Seconds(0.2) + static_cast<double>(floor.blocks) * std::chrono::microseconds(20);
}

toolchain::Instrumentation counting(const toolchain::Language& language, const SearchFloor& floor) {
    toolchain::Instrumentation instrumentation{
        .flags = {"-O0", "-fsanitize-coverage=trace-pc"},
        .later_flags = {"-w", "-rdynamic"},
        .support = replace_all(block_counter_source, "{floor}", std::to_string(floor.blocks)),
        .precompiles = true};
    if (language.code != "c") {
        // Enough to decode a table. A search at compile time then fails to build, or moves to run time.
        instrumentation.later_flags.push_back(fmt::format("-fconstexpr-ops-limit={}", 4 * floor.blocks));
    }
    return instrumentation;
}

}  // namespace

std::optional<TableEvidence> count_blocks(const Audited& audited, const SearchFloor& floor) {
    const toolchain::Language& language = toolchain::language_named(audited.program.language);
    const auto test = std::ranges::find(audited.tests, floor.test, &TestCase::name);
    if (!language.gcc_shortcuts || test == audited.tests.end()) {
        return std::nullopt;
    }
    const Problem& problem = audited.problem;
    const toolchain::Build build =
        audited.workshop.compiler.build(audited.program, problem.limits, counting(language, floor));
    if (!build.executable) {
        spdlog::debug("the audit cannot count the blocks of {}: {}", audited.program.name,
                      build.compilation.failure);
        return std::nullopt;
    }
    audited.workshop.progress.show("Auditing " + audited.program.name, 0, 0);
    const JudgedRun run = judge_run_once(audited.workshop, problem, audited.checker, *build.executable, *test,
                                         run_limits_for(problem.limits));
    const std::string marks = read_range(run.errors.get(), {}, size_of(run.errors.get()));
    const auto blocks = static_cast<std::size_t>(std::ranges::count(marks, '\1'));
    // With no block at all, the counter was not at work.
    if (run.result.verdict != Verdict::accepted || blocks == 0 || blocks >= floor.blocks) {
        return std::nullopt;
    }
    std::string doubt = unseen_work(audited.program, floor.blocks);
    if (doubt.empty() && (contains(marks, "\2") || run.result.cpu_time > time_of_unseen_work(floor))) {
        doubt = "a library";
    }
    return TableEvidence{
        .is_proof = doubt.empty(),
        .test = test->name,
        .message = fmt::format("built at -O0, the program answered {} after {} of its own code, and a search "
                               "takes at least {}{}",
                               test->name, counted(blocks, "basic block"), floor.blocks,
                               doubt.empty() ? "" : fmt::format("; but {} may have done the work", doubt))};
}

}  // namespace judge::grading
