#pragma once

#include "judge/authoring/shrink/case_maker.hpp"
#include "judge/model/grade_report.hpp"

namespace judge::authoring {

enum class Shrinking { finished, out_of_time, no_validator };

// A valid input on which a program fails.
struct Counterexample {
    RandomCase the_case;  // once shrunk, its seed and origin still tell where it came from
    TestResult result;
    std::string output;
    Bytes original_size{};
    Shrinking shrinking = Shrinking::no_validator;
};

// Judges the program on one case, as `grade` would. Throws SearchError where the fault is not the program's.
std::optional<Counterexample> try_case(const ProblemContext& tools, const CaseMaker& maker,
                                       const toolchain::Executable& program, const RandomCase& the_case);

// Keeps the input valid and the verdict the same.
Counterexample shrunk(const ProblemContext& tools, const CaseMaker& maker,
                      const toolchain::Executable& program, Counterexample found, Seconds time,
                      const std::function<void(const Counterexample&)>& on_smaller = {});

}  // namespace judge::authoring
