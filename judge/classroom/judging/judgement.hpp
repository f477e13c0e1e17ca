#pragma once

#include <string>
#include <vector>

#include "judge/classroom/judging/behaviour.hpp"
#include "judge/model/program.hpp"

// What marking keeps of a GradeReport. All of its text is printable UTF-8.
namespace judge::classroom {

// One program on one input.
struct Run {
    std::string test{};
    Verdict verdict = Verdict::judge_error;
    std::string message{};
    std::string output{};  // the start of it, if the run failed
    Behaviour behaviour{};
};

// A failed test as a student is told of it. What may not be told is empty.
struct Failure {
    Verdict verdict = Verdict::accepted;  // AC if no test failed
    std::string test{};
    std::string message{};
    std::string explanation{};
    std::string source_line{};
    std::string hint{};
    bool has_details = false;
    std::string input{};
    std::string expected{};
    std::string output{};
    std::string errors{};
};

struct Subtask {
    std::string name{};
    std::string score{};  // "20 of 30"
};

struct Judgement {
    Verdict verdict = Verdict::judge_error;
    std::string message{};  // for the teacher
    double score = 0;       // the package's, or else the percentage of tests passed
    std::string compiler_log{};
    std::vector<Run> runs{};
    std::vector<Subtask> subtasks{};
    std::vector<std::string> flags{};  // for the teacher
    Failure disclosed_failure{};       // by the package's rules on what teams may see
    Failure full_failure{};

    // Estimates of the work, by which the search for small inputs is bounded.
    double judging_seconds = 0;
    double quickest_run_seconds = 0;

    std::size_t tests_passed() const;
    // Null if it was not run.
    const Run* run_on(const std::string& test) const;
};

Run run_of(const TestResult& result, Circumstances circumstances);
Judgement judgement_of(const Problem& problem, const Program& program, const GradeReport& report);

// The failed test that a student is told of: the first that may be shown, or else the first. Null if none.
const TestResult* failure_to_tell(const GradeReport& report, bool reveals_tests);

bool has_package_score(const Problem& problem);
// To two decimals, but never up to the maximum.
double rounded_mark(double score, double max_score);
// "66.67", "50"
std::string mark_text(double mark);

}  // namespace judge::classroom
