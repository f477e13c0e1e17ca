#pragma once

#include <functional>

#include "judge/grading/check/checker.hpp"
#include "judge/grading/score/scorer.hpp"
#include "judge/grading/check/static_validation.hpp"
#include "judge/grading/testdata/submitted_answers.hpp"
#include "judge/grading/testdata/test_set.hpp"
#include "judge/model/grade_report.hpp"
#include "judge/model/program.hpp"

namespace judge::grading {

struct GradeOptions {
    Selection selection = Selection::all;
    bool go_on_after_failure = false;
};

// Grades any number of submissions to one problem, from any number of threads.
class Grader {
public:
    // Builds the tests. Throws InputError for a broken package; any other failure makes every verdict JE.
    Grader(Workshop& workshop, Problem problem, GradeOptions options);

    // Runs up to `lanes` tests at once. Throws InputError for a language that the problem does not allow.
    Judgement grade(const Program& submission, std::size_t lanes) const;
    // For a submit-answer problem.
    Judgement grade(const SubmittedAnswers& answers, std::size_t lanes) const;
    const Problem& problem() const { return problem_; }

private:
    using TestJudge = std::function<TestResult(const TestCase&, const std::stop_token&)>;

    Judgement judge_with(Judgement judgement, const std::function<void(Judgement&)>& work) const;
    std::vector<TestResult> run_tests(const TestJudge& judge, const std::string& name,
                                      std::size_t lanes) const;
    void conclude(std::vector<TestResult> static_tests, Judgement& judgement) const;
    void audit(const Program& program, Judgement& judgement) const;
    void compile_and_run(const Program& submission, std::size_t lanes, Judgement& judgement) const;

    Workshop& workshop_;
    Problem problem_;
    GradeOptions options_;
    std::string digest_;
    TestSet tests_;
    TestGroup rules_;
    Checker checker_;
    StaticValidator static_validator_;
    Scorer scorer_;
    std::string why_no_tests_;
};

// Throws InputError for a language that the problem does not allow.
void require_allowed(const Problem& problem, const Program& submission);

}  // namespace judge::grading
