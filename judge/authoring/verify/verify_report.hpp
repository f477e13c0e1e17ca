#pragma once

#include "judge/authoring/verify/verify.hpp"
#include "judge/base/text/json.hpp"

namespace judge::authoring {

// docs/schema.json describes it.
Json verification_json(const Verification& report);
// One page that needs no other file and runs no script.
std::string verification_html(const std::vector<Verification>& reports);

// Plain sentences that the text and the page share.
std::vector<std::string> timing_lines(const Timing& timing);
std::vector<std::string> exhaustive_lines(const ExhaustiveReport& report);
std::vector<std::string> mutation_lines(const MutationReport& report);
// "passed with 2 warnings; 12 runs made, 300 reused"
std::string outcome_line(const Verification& report);
// Relative, if it is beneath the working directory.
std::string short_path(const fs::path& path);
// "data/secret/1.in:3"
std::string place_text(const Diagnostic& diagnostic);
std::string_view word_for(Severity severity);
std::string_view word_for(Status status);
// "WA", "AC 40" or "skipped"
std::string result_text(const SolutionReport& solution);
// "." for AC, or else the verdict's first letter.
char letter_of(Verdict verdict);
Seconds slowest_time(const SolutionReport& solution);

}  // namespace judge::authoring
