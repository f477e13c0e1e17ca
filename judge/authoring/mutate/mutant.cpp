#include "judge/authoring/mutate/mutant.hpp"

#include <fmt/ranges.h>

#include "judge/authoring/stress/saving.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/test_run.hpp"

namespace judge::authoring {
namespace {

constexpr Seconds shrinking_time_of_a_mutant{5};

std::string machine_code_of(const toolchain::Executable& program) {
    return read_file(program.directory / program.command.front(), mebibytes(256));
}

}  // namespace

std::string describe_change(const Change& change) {
    const std::string before =
        excerpt(fmt::to_string(fmt::join(split(change.before, " \t\n"), " ")), Bytes{60});
    return change.kind == ChangeKind::dropped_statement || trimmed(change.after).empty()
               ? fmt::format("`{}` dropped", before)
               : fmt::format("`{}` changed to `{}`", before, change.after);
}

bool MutantJudge::tests_reject(const toolchain::Executable& program) {
    std::unique_lock lock(mutex_);
    const std::vector<const TestCase*> order = tests_;
    lock.unlock();
    for (const TestCase* test : order) {
        const TestResult result = grading::judge_run(tools_.context, tools_.problem, tools_.checker, program,
                                                     *test, {}, tools_.context.stop)
                                      .result;
        if (result.verdict != Verdict::accepted) {
            // A test that killed one mutant is likely to kill the next, but a slow one should stay last.
            lock.lock();
            const auto place = std::ranges::find(tests_, test);
            std::rotate(result.cpu_time < Seconds(0.05) ? tests_.begin() : place, place, place + 1);
            return true;
        }
    }
    return false;
}

void MutantJudge::decide(Mutant& mutant, const Built& original) {
    Program source = original.source;
    std::string& text = source.files.at(mutant.source_file);
    text = mutant.change.applied_to(text);
    const toolchain::Build build = tools_.context.compiler.build(source, tools_.problem.limits);
    if (!build.executable) {
        mutant.status = MutantStatus::does_not_compile;
        return;
    }
    const toolchain::Executable& program = *build.executable;
    if (original.executable && machine_code_of(program) == machine_code_of(*original.executable)) {
        mutant.status = MutantStatus::same_program;
        return;
    }
    if (tests_reject(program)) {
        mutant.status = MutantStatus::killed;
        return;
    }
    mutant.status = MutantStatus::survived;
    for (const RandomCase& the_case : cases_) {
        if (std::optional<Counterexample> found = try_case(tools_, *maker_, program, the_case)) {
            mutant.status = MutantStatus::wrong;
            mutant.counterexample =
                shrunk(tools_, *maker_, program, std::move(*found), shrinking_time_of_a_mutant);
            const std::scoped_lock lock(mutex_);
            mutant.cached_source = cache_program(tools_, source);
            return;
        }
    }
}

}  // namespace judge::authoring
