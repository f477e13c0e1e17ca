#include "judge/audit/block_count.hpp"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/audit/block_counter_source.hpp"
#include "judge/audit/line_counter_source.hpp"
#include "judge/audit/unseen_work.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/toolchain/source/entry_point.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::audit {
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

toolchain::Build build_counting(const Audited& audited, const toolchain::Language& language,
                                const SearchFloor& floor) {
    const auto build = [&](const toolchain::Instrumentation& instrumentation) {
        return audited.context.compiler.build(audited.program, audited.problem.limits, instrumentation);
    };
    if (language.code != "cpp" || toolchain::mentions(audited.program, language.precompiled_header)) {
        return build(counting(language, floor));
    }
    // Without the precompiled header, reading the library is most of the cost, and C++17's is much smaller.
    // A failed compilation is not cached, so a note says that this one need not be tried again.
    toolchain::Cache& cache = audited.context.cache;
    const std::string note = Digest()
                                 .add(audited.context.compiler.installation(language).digest)
                                 .add(toolchain::digest_of(audited.program))
                                 .add(fmt::format("{} {}", audited.program.defines, floor.blocks))
                                 .hex();
    if (!cache.find("newer", note)) {
        toolchain::Instrumentation older = counting(language, floor);
        older.later_flags.emplace_back("-std=gnu++17");
        if (toolchain::Build quick = build(older); quick.executable) {
            return quick;
        }
    }
    toolchain::Build own = build(counting(language, floor));
    if (own.executable) {
        cache.leave_note("newer", note, audited.context.stop);
    }
    return own;
}

Program with_line_counter(Program program, const SearchFloor& floor) {
    const std::string main = toolchain::entry_point_of(program);
    const std::vector<unsigned char> name(main.begin(), main.end());
    program.entry_point = ".counter.py";
    program.files[program.entry_point] = replace_each(
        line_counter_source,
        {{"{main}", fmt::format("{:02x}", fmt::join(name, ""))}, {"{floor}", std::to_string(floor.blocks)}});
    return program;
}

}  // namespace

std::optional<TableEvidence> count_blocks(const Audited& audited, const SearchFloor& floor) {
    const toolchain::Language& language = toolchain::language_named(audited.program.language);
    const auto test = std::ranges::find(audited.tests, floor.test, &TestCase::name);
    const bool is_python = language.code == "python3";
    if ((!language.gcc_shortcuts && !is_python) || test == audited.tests.end()) {
        return std::nullopt;
    }
    const Problem& problem = audited.problem;
    const toolchain::Build build =
        is_python ? audited.context.compiler.build(with_line_counter(audited.program, floor), problem.limits)
                  : build_counting(audited, language, floor);
    if (!build.executable) {
        spdlog::debug("the audit cannot count the blocks of {}: {}", audited.program.name,
                      build.compilation.failure);
        return std::nullopt;
    }
    audited.context.progress.show("Auditing " + audited.program.name, 0, 0);
    const grading::JudgedRun run =
        grading::judge_run_once(audited.context, problem, audited.checker, *build.executable, *test,
                                grading::run_limits_for(problem.limits));
    const std::string marks = read_range(run.errors.get(), {}, size_of(run.errors.get()));
    const auto blocks = static_cast<std::size_t>(std::ranges::count(marks, '\1'));
    // With no block at all, the counter was not at work.
    if (run.result.verdict != Verdict::accepted || blocks == 0 || blocks >= floor.blocks) {
        return std::nullopt;
    }
    std::string doubt = is_python ? "" : unseen_work(audited.program, floor.blocks);
    if (doubt.empty() && (contains(marks, "\2") || run.result.cpu_time > time_of_unseen_work(floor))) {
        doubt = "library code";
    }
    return TableEvidence{
        .is_proof = doubt.empty(),
        .test = test->name,
        .message = fmt::format(
            "the program answered {} after running {} of its own{}, and a search takes at least {}{}",
            test->name, counted(blocks, is_python ? "line" : "basic block"), is_python ? "" : " at -O0",
            floor.blocks, doubt.empty() ? "" : fmt::format("; but {} may have done the work", doubt))};
}

}  // namespace judge::audit
