#pragma once

#include "judge/authoring/matrix/matrix.hpp"

namespace judge::authoring {

// What one or more references say of an input.
struct ReferenceOutput {
    std::vector<std::string> solutions;
    std::string output;
    std::string failure{};  // in place of an output
};

// "the odd one out is X, against Y and Z: line 1: expected …". `test` gives the input and the settings.
std::string describe_disagreement(const ProblemContext& tools, const TestCase& test,
                                  std::vector<ReferenceOutput> references);

// Reports the first few tests on which accepted solutions differ from each other, or together from the
// answer.
void check_agreement(const ProblemContext& tools, const Matrix& matrix, Findings& findings);

}  // namespace judge::authoring
