#pragma once

#include "judge/authoring/matrix/cell.hpp"
#include "judge/package/solutions/submissions.hpp"

namespace judge::authoring {

bool is_among(const package::Verdicts& expected, Verdict verdict);
// With `use_for_time_limit: lower` and `upper` turned into the verdicts that they stand for.
package::Expectation spelled_out(package::Expectation rule);
// Whether TLE is a way, or the only way, for it to fail as its label says.
bool is_meant_to_time_out(const package::ExampleSubmission& solution);

// Follows a solution's runs until they have shown the failure that its label asks for. For a solution that
// need not fail, they never have.
class LabelEvidence {
public:
    LabelEvidence(const package::ExampleSubmission& solution, const std::vector<TestCase>& tests);

    void add(const TestCase& test, const Cell& cell);
    bool is_complete() const;

private:
    const package::Verdicts& final_verdicts_;
    bool has_failed_ = false;
    bool has_final_verdict_ = false;
    std::vector<package::Expectation> lacking_verdict_;
    std::vector<package::Expectation> lacking_message_;
    bool must_fail_ = false;
};

}  // namespace judge::authoring
