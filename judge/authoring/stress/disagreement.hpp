#pragma once

#include "judge/authoring/matrix/matrix.hpp"

namespace judge::authoring {

// What one or more references say of an input.
struct Opinion {
    std::vector<std::string> holders;
    std::string output;
    std::string failure{};  // in place of an output
};

// "the odd one out is X, against Y and Z: line 1: expected …". `test` gives the input and the settings.
std::string name_the_odd_one(const ProblemContext& tools, const TestCase& test,
                             std::vector<Opinion> opinions);

// Reports the first few tests on which accepted solutions differ from each other, or together from the
// answer.
void check_agreement(const ProblemContext& tools, const Matrix& matrix, Findings& findings);

}  // namespace judge::authoring
