#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/units.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/verdict.hpp"

namespace judge {

struct Compilation {
    bool ok = false;
    bool cached = false;
    Seconds wall_time{};
    std::string log{};
    std::string failure{};  // why it is not ok, in one line
};

// The start of each stream of a failed test; for `errors`, the end.
struct Excerpts {
    std::string input;
    std::string expected;
    std::string output;
    std::string errors;
};

struct TestResult {
    std::string name;
    Verdict verdict = Verdict::judge_error;
    std::string message{};
    Seconds cpu_time{};
    Seconds wall_time{};
    Bytes memory{};
    std::optional<int> exit_code{};
    std::optional<int> signal{};
    std::vector<Seconds> runs{};  // the CPU time of each; several if it was close to the limit
    std::optional<Excerpts> excerpts{};
    std::string hint{};
};

struct Judgement {
    Verdict verdict = Verdict::judge_error;
    std::string message;

    std::string problem_id;
    std::string problem_digest;
    std::string submission_name;
    std::string submission_digest;
    std::string language;
    std::string toolchain;
    std::vector<std::string> isolation;
    Limits limits;

    Compilation compilation;
    std::size_t tests_total = 0;
    std::vector<TestResult> tests;  // in test order
};

}  // namespace judge
