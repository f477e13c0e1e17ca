#pragma once

#include <map>

#include "judge/model/grade_report.hpp"

namespace judge {

// How a judgement in a contest came about.
struct JudgingReport {
    enum class Origin {
        grader,
        failure,  // no worker got as far as a report
        jury,
    };

    static JudgingReport without_grading(Origin source, Verdict verdict, std::string message);

    // Whether a stall of the machine could have caused one of its verdicts. A compiler too has a time limit.
    bool depends_on_clock() const;

    Origin origin = Origin::grader;
    GradeReport graded{};  // has only a verdict and a message, unless it is from the grader
    std::vector<TestResult> team_tests{};
    std::map<std::string, std::size_t> ordinals{};       // by name, each test's place in its problem, from 1
    std::map<std::string, std::string> output_hashes{};  // by name, of the outputs that the server was sent
    std::string worker{};
};

// Whether it is directly beneath the secret data. A group's name is its path, in every format.
bool is_subtask(const GroupResult& group);

TestResult as_team_sees(const TestResult& test, const TeamView& view);
// The tests that the team may know of, with only what it may see of each.
std::vector<TestResult> team_tests_of(const GradeReport& graded);

}  // namespace judge
