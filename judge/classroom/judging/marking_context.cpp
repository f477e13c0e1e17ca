#include "judge/classroom/judging/marking_context.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/cache/file_facts.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::classroom {
namespace {

// A judgement also holds what a student may see, and what the student is told.
std::string key_of_problem(toolchain::Cache& cache, const Problem& problem) {
    const toolchain::RememberingHasher hasher{cache};
    Digest digest;
    digest.add("records 1 of " JUDGE_VERSION).add(package::digest_of(problem, hasher));
    digest.add(fmt::format("{} {}", static_cast<int>(problem.checker_protocol), problem.has_no_score));
    for (const TestCase& test : problem.tests) {
        const Disclosure shown = disclosure_of(problem, test);
        digest.add(test.hint).add(fmt::format("{} {} {} {}", shown.in_statement, shown.full_feedback,
                                              shown.input.is_judged_file, shown.answer.is_judged_file));
        for (const fs::path& file : {shown.input.shown, shown.answer.shown, test.stand_ins.interaction}) {
            digest.add(file.empty() ? "" : hasher(file));
        }
    }
    return digest.hex();
}

}  // namespace

MarkingContext::MarkingContext(grading::JudgeContext& outer, const Problem& the_problem,
                               const ResultStore& the_store)
    : progress(outer.progress),
      judge(outer.runner, outer.cache, silence, outer.stop),
      problem(the_problem),
      store(the_store),
      problem_key(key_of_problem(outer.cache, problem)) {}

std::string MarkingContext::key_of(const Program& program) {
    const toolchain::Language& language = toolchain::language_named(program.language);
    // Messages quote the file's name, and that may be a student's.
    return Digest()
        .add(problem_key)
        .add(toolchain::digest_of(program))
        .add(program.name)
        .add(program.entry_point)
        .add(judge.compiler.installation(language).version)
        .add(fmt::format("{} {} {} {} {}", language.id, language.flags, language.common_flags, language.run,
                         program.defines))
        .hex();
}

}  // namespace judge::classroom
