#pragma once

#include <functional>
#include <string>

#include "judge/base/codecs/sha256.hpp"
#include "judge/model/problem.hpp"

namespace judge::package {

// For the files of tests. It must give what `sha256_of_file` does.
using FileHasher = std::function<std::string(const fs::path&)>;

// Changes with anything in the package that a verdict depends on, and with nothing else.
std::string digest_of(const Problem& problem, const FileHasher& hasher = sha256_of_file);
// Of all that a program is given in one test: its input, arguments and files.
std::string digest_of_input(const Problem& problem, const TestCase& test,
                            const FileHasher& hasher = sha256_of_file);

}  // namespace judge::package
