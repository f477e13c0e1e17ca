#pragma once

#include "judge/package/solutions/submissions.hpp"

// What a solution's folder, or a comment in it, says of its verdict.
namespace judge::package {

// By the name of the folder.
std::map<std::string, Expectation> default_expectations(const Problem& problem);
// "run_time_error" for "runtime_error" and "Run-Error". An unknown name comes back as it is.
std::string standard_label(std::string_view folder);

// Sets the final verdicts that the label, or DOMjudge's @EXPECTED_RESULTS@ in the source, allows.
void read_final_verdicts(const Problem& problem, const std::string& label, ExampleSubmission& submission);

}  // namespace judge::package
