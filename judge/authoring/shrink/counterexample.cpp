#include "judge/authoring/shrink/counterexample.hpp"

#include "judge/authoring/shrink/shrinker.hpp"
#include "judge/grading/test_run.hpp"

namespace judge::authoring {

std::optional<Counterexample> try_case(const ProblemContext& tools, const CaseMaker& maker,
                                       const toolchain::Executable& program, const RandomCase& the_case) {
    const MemoryFile input(the_case.input);
    const MemoryFile answer(the_case.answer);
    TestCase test = tools.new_test();
    test.input = input.path();
    test.answer = answer.path();
    grading::JudgedRun run = grading::judge_run(tools.context, tools.problem, tools.checker, program, test,
                                                {}, tools.context.stop);
    if (run.result.verdict == Verdict::accepted) {
        return std::nullopt;
    }
    // Before the program is blamed, all else must be cleared.
    maker.require_valid(the_case);
    if (const grading::Check own = tools.check(test, the_case.answer, the_case.answer); !own.accepted()) {
        throw SearchError(
            {.code = "reference-failed",
             .message = "the checker refuses " + maker.reference_role() + "'s own output: " + own.message,
             .hint = "Mend " + maker.reference_role() + " or the checker.",
             .file = maker.reference_path()},
            the_case);
    }
    if (run.result.verdict == Verdict::judge_error) {
        throw SearchError({.code = "checker-failed",
                           .message = run.result.message,
                           .hint = "Mend the checker: any output must get AC or WA.",
                           .file = tools.problem.checker_place()},
                          the_case);
    }
    return Counterexample{.the_case = the_case,
                          .result = std::move(run.result),
                          .output = MemoryFile(std::move(run.output)).text(),
                          .original_size = {the_case.input.size()}};
}

Counterexample shrunk(const ProblemContext& tools, const CaseMaker& maker,
                      const toolchain::Executable& program, Counterexample found, Seconds time,
                      const std::function<void(const Counterexample&)>& on_smaller) {
    if (!tools.validators.can_vouch()) {
        return found;
    }
    const auto still_fails = [&](const std::string& input) {
        tools.context.progress.show("Shrinking the input", 0, 0);
        RandomCase candidate{.seed = found.the_case.seed, .origin = found.the_case.origin, .input = input};
        try {
            maker.require_valid(candidate);
            maker.add_answer(candidate);
            std::optional<Counterexample> smaller = try_case(tools, maker, program, candidate);
            if (!smaller || smaller->result.verdict != found.result.verdict) {
                return false;
            }
            smaller->original_size = found.original_size;
            found = std::move(*smaller);
            if (on_smaller) {
                on_smaller(found);
            }
            return true;
        } catch (const SearchError&) {
            return false;
        }
    };
    const bool finished = shrink(found.the_case.input, still_fails, time).finished;
    found.shrinking = finished ? Shrinking::finished : Shrinking::out_of_time;
    return found;
}

}  // namespace judge::authoring
