#pragma once

#include <mutex>
#include <span>

#include "judge/authoring/shrink/case_maker.hpp"
#include "judge/classroom/class_report.hpp"
#include "judge/classroom/judging/marking_context.hpp"

namespace judge::classroom {

// Inputs beyond the tests, from the package's generators, reference and validators. Every result goes through
// the store, and nothing is built until one is missing from it. Thread-safe.
class InputSearch {
public:
    explicit InputSearch(MarkingContext& marking);

    // The same valid inputs each time, but fewer than `count` if `time` runs out or the generators repeat.
    NewCases random_cases(std::size_t count, Seconds time);
    // A valid input, no larger than `start`, on which the program fails too. `runs` are its runs so far.
    // `budget` is only for telling this search from a longer one, and `time` is what is left of it.
    std::optional<NewCase> shrunk(const MarkedStudent& marked, const NewCase& start,
                                  std::span<const Run> runs, Seconds budget, Seconds time);
    // One for each case. Those after a run that was too slow are not run.
    std::vector<Run> runs_of(const MarkedStudent& marked, std::span<const NewCase> cases);

    // Why a part of the package could not be used; empty if all could. For when the search is over.
    const std::string& obstacle() const { return obstacle_; }

private:
    // Null if the package cannot answer a new input.
    const authoring::CaseMaker* maker();
    std::optional<toolchain::Executable> executable_of(const Program& program);
    Run run_once(const toolchain::Executable& program, const NewCase& the_case, Circumstances circumstances);

    MarkingContext& marking_;
    std::string key_;
    std::once_flag prepared_;
    std::unique_ptr<authoring::ProblemContext> tools_;
    std::unique_ptr<authoring::CaseMaker> maker_;
    std::string obstacle_;
};

}  // namespace judge::classroom
