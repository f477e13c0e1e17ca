#pragma once

#include "judge/classroom/judging/result_store.hpp"
#include "judge/grading/run/judge_context.hpp"

namespace judge::classroom {

// What the steps of one marking share.
struct MarkingContext {
    MarkingContext(grading::JudgeContext& outer, const Problem& the_problem, const ResultStore& the_store);

    // Of all that this program's judgement depends on. Throws JudgeError if its compiler is not installed.
    std::string key_of(const Program& program);
    std::size_t jobs() const { return judge.runner.slots(); }

    Progress& progress;
    Progress silence;  // for single programs, whose progress would hide that of the class
    grading::JudgeContext judge;
    const Problem& problem;
    const ResultStore& store;
    std::string problem_key;
};

}  // namespace judge::classroom
