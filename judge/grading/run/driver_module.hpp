#pragma once

#include <map>
#include <optional>
#include <string>

#include "judge/model/program.hpp"
#include "judge/toolchain/language.hpp"

// A driver is a package's main program, which calls the functions of a submission.
namespace judge::grading {

// The included file, or its class, that starts the program: the one with the language's usual name for that,
// or else one called grader, stub or driver. Nothing in C and C++, where the linker finds the start.
std::optional<std::string> driver_among(const toolchain::Language& language,
                                        const std::map<std::string, std::string>& included);

// The name under which the driver looks for a submission of one file. Empty if that cannot be told.
std::string file_wanted_by_driver(const std::map<std::string, std::string>& included,
                                  const Program& submission, const std::string& module_name);

}  // namespace judge::grading
