#pragma once

#include "judge/grading/check/checker.hpp"
#include "judge/grading/run/execution.hpp"

namespace judge::grading {

struct Interaction {
    // Its output is the file that Polygon's interactor wrote, or else the start of what was left unread.
    SolutionRun run;
    Check check;                      // the interactor's
    bool interactor_decides = false;  // whatever became of the solution
    bool deadlocked = false;          // each was waiting for the other
};

// Runs a solution once against an interactor. `earlier` is the `next_pass` of the pass before, or null.
Interaction interact(const RunContext& solution, const toolchain::Executable& interactor,
                     const TestCase& test, const ValidatorDirectory* earlier);

// The answer to a test of an interactive Polygon problem: the file that the interactor writes while it talks
// to `solution`. The test needs no answer yet. Throws JudgeError if either fails or the interactor rejects.
Descriptor make_interactive_answer(const RunContext& solution, const toolchain::Executable& interactor,
                                   const TestCase& test);

}  // namespace judge::grading
