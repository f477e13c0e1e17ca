#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/base/diagnostic.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/verdict.hpp"

namespace judge::package {

using Verdicts = std::set<Verdict>;

// AC, WA, TLE and RTE: all that expectations know.
Verdicts expectable_verdicts();

enum class TimeLimitUse { by_verdicts, none, lower, upper };

// What a solution must do on some of the tests.
struct Expectation {
    std::string tests = "*";  // a glob
    Verdicts permitted = expectable_verdicts();
    Verdicts required = expectable_verdicts();
    std::string message{};
    TimeLimitUse time_limit_use = TimeLimitUse::by_verdicts;
    int line = 0;                                      // in submissions.yaml; 0 for a folder's default
    std::optional<std::pair<double, double>> score{};  // the least and the most, of each group named

    bool asks_nothing() const;
    bool covers(const TestCase& test) const;
    bool bounds_limit_from_below() const;
    bool bounds_limit_from_above() const;
};

struct ExampleSubmission {
    std::string name;  // "accepted/a.cpp"
    fs::path path;
    std::string language{};  // empty to go by the names
    std::string entry_point{};
    std::vector<Expectation> expectations{};
    // The older formats label the final verdict. With one of these, the tests' verdicts need not be as
    // expected, and tests that cannot change it need not be run.
    Verdicts final_verdicts{};
    bool is_partial = false;  // it must score, but less than the best
    // With these, even none, it is held to nothing else, and tests that cannot change its score need not be
    // run.
    std::optional<std::vector<SubtaskLabel>> subtask_labels{};

    bool is_accepted() const { return name.starts_with("accepted/"); }
    // Whether the problem's rules can give it AC in spite of a failed test.
    bool may_fail_tests(const Problem& problem) const { return problem.scoring && !final_verdicts.empty(); }
};

struct ExampleSubmissions {
    std::vector<ExampleSubmission> all;
    std::vector<Diagnostic> warnings;
    std::vector<Diagnostic> errors;  // a faulty entry of submissions.yaml is left out
};

fs::path expectations_file(const Problem& problem);
ExampleSubmissions read_submissions(const Problem& problem);

}  // namespace judge::package
