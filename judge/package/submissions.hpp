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
    int line = 0;  // in submissions.yaml; 0 for a folder's default

    bool covers(const TestCase& test) const;
    bool bounds_limit_from_below() const;
    bool bounds_limit_from_above() const;
};

struct ExampleSubmission {
    std::string name;  // "accepted/a.cpp"
    fs::path path;
    std::string language{};  // empty to go by the names
    std::vector<Expectation> expectations{};

    bool is_accepted() const { return name.starts_with("accepted/"); }
};

struct ExampleSubmissions {
    std::vector<ExampleSubmission> all;
    std::vector<Diagnostic> warnings;
    std::vector<Diagnostic> errors;  // a faulty entry of submissions.yaml is left out
};

fs::path expectations_file(const Problem& problem);
ExampleSubmissions read_submissions(const Problem& problem);

}  // namespace judge::package
