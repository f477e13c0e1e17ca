#pragma once

#include <string>
#include <string_view>

#include "judge/base/files/temporary_directory.hpp"

namespace judge::test {

// A test's own directory.
class Scratch {
public:
    Scratch();

    const fs::path& path() const { return directory_.path(); }
    std::string operator/(const fs::path& name) const { return path() / name; }
    // Makes the folders on the way, and returns the full path.
    std::string write(const fs::path& name, std::string_view content) const;

    // A 2025-09 package whose task is to add two numbers, with the tests sample/1 (1 2), secret/1 (10 20) and
    // secret/2 (-5 5), and a limit of 1 s and 64 MiB. `more_yaml` goes at the end of problem.yaml, after the
    // indented limits.
    std::string write_sum_package(const fs::path& name = "sum", std::string_view more_yaml = "") const;

private:
    TemporaryDirectory directory_;
};

// Solves that package, and compiles quickly.
constexpr std::string_view sum_solution = R"(#include <cstdio>
int main() { long a, b; std::scanf("%ld %ld", &a, &b); std::printf("%ld\n", a + b); }
)";

}  // namespace judge::test
