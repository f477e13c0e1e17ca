#pragma once

#include <string_view>

#include "judge/grading/check/check.hpp"
#include "judge/grading/check/validator_directory.hpp"

// The conventions of checkers in olympiad tasks: all but the ICPC's and testlib's.
namespace judge::grading {

// Gives the checker its three files, under the names and in the order that it expects.
sandbox::RunRequest task_checker_request(Protocol protocol, const ValidatorDirectory& workdir,
                                         const TestCase& test, int output);
Check read_task_checker_run(Protocol protocol, const sandbox::RunResult& run,
                            const ValidatorDirectory& workdir, const TestCase& test);

// CMS's: a share from 0 to 1 on stdout, and a message on stderr. `role` names the program in messages.
Check read_printed_share(std::string_view role, const sandbox::RunResult& run,
                         const sandbox::RunLimits& limits);

}  // namespace judge::grading
