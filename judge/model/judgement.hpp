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

// What a validator reported of a test's score, if anything.
struct ReportedScore {
    std::optional<double> points{};
    std::optional<double> multiplier{};  // of the test's maximum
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
    ReportedScore reported{};
    std::optional<double> score{};  // by the rules of its group
};

struct GroupResult {
    std::string name;
    std::optional<Verdict> verdict{};  // nothing if it was not run
    double score = 0;
    double max_score = unbounded_score;
    std::string message{};
};

// Evidence for a person to weigh. With AC it is a suspicion; otherwise it is the reason for the verdict.
struct Flag {
    std::string code;
    std::string message;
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
    // For a scoring problem.
    std::optional<double> score;
    double max_score = unbounded_score;
    std::vector<GroupResult> groups;

    std::vector<Flag> flags;
};

}  // namespace judge
