#pragma once

#include <string>
#include <vector>

#include "judge/sandbox/run.hpp"
#include "judge/toolchain/cache/cache.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::toolchain {

// A language as found on this machine.
struct Installation {
    std::string version;
    std::string digest;
    std::vector<std::string> compiler;  // with its launcher and its flags
    std::vector<std::string> prebuild;
    std::vector<std::string> quick_flags;
    std::vector<std::string> tolerant_flags;  // instead, for a program that the quick ones fail
    std::vector<std::string> run;
    sandbox::Runtime runtime;
    sandbox::Runtime compilers_runtime;
};

// Throws JudgeError, with the code "missing-compiler", if it is not installed or does not run.
Installation find_installation(const Language& language, sandbox::Runner& runner, Cache& cache,
                               const std::stop_token& stop);

}  // namespace judge::toolchain
