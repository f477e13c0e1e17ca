#pragma once

#include <optional>
#include <string_view>

#include "judge/grading/check/check.hpp"
#include "judge/grading/check/validator_directory.hpp"

// How a package's programs give their judgement. `role` names the program in messages: "output validator".
namespace judge::grading {

// The ICPC formats: exit code 42 or 43, and files in the feedback folder. `earlier` is the room of the pass
// before, or null.
Check read_validator_run(const Problem& problem, std::string_view role, const sandbox::RunResult& run,
                         const std::shared_ptr<const ValidatorDirectory>& workdir,
                         const ValidatorDirectory* earlier);

// Call it on what `read_validator_run` gave: a fault in the score files is a judge error, except on a sample
// whose score is ignored.
Check with_score_checked(const Problem& problem, Check check, bool is_sample);

// Polygon's: testlib's exit codes, and a message on stderr.
Check read_testlib_run(const Problem& problem, std::string_view role, const sandbox::RunResult& run,
                       const sandbox::RunLimits& limits);

// Nothing unless it is one finite number, with or without white space around it.
std::optional<double> parse_score(std::string_view text);
std::string as_one_line(std::string_view text);

}  // namespace judge::grading
