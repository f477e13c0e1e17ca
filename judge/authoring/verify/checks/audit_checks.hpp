#pragma once

#include "judge/authoring/matrix/matrix.hpp"

namespace judge::authoring {

// Warns of an audit that is turned on but can find nothing.
void check_audit(const Problem& problem, const std::vector<TestCase>& tests, Findings& findings);

// Audits a solution that has passed every test, as `grade` would. Returns the reason for rejecting it, as a
// failed test. Mere suspicion is a warning.
std::optional<TestResult> audit_solution(const ProblemContext& tools, const Matrix& matrix, std::size_t row,
                                         Findings& findings);

}  // namespace judge::authoring
