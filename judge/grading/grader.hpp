#pragma once

#include <functional>

#include "judge/grading/auditor.hpp"
#include "judge/grading/check/checker.hpp"
#include "judge/grading/check/static_validation.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/score/scorer.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/grading/testdata/submitted_answers.hpp"
#include "judge/grading/testdata/test_set.hpp"
#include "judge/model/grade_report.hpp"
#include "judge/model/program.hpp"

namespace judge::grading {

struct GradeOptions {
    Selection selection = Selection::all;
    bool go_on_after_failure = false;
    std::vector<std::string> only_tests{};  // the names of those to run; empty for all that are selected
    Detail detail = Detail::failures;

    bool takes_every_test() const { return selection == Selection::all && only_tests.empty(); }
};

// Grades any number of submissions to one problem, from any number of threads.
class Grader {
public:
    // Builds the tests. Throws InputError for a broken package; any other failure makes every verdict JE.
    Grader(JudgeContext& context, const Auditor& auditor, Problem problem, GradeOptions options);

    // Runs up to `lanes` tests at once. Throws InputError for a language that the problem does not allow.
    GradeReport grade(const Program& submission, std::size_t jobs, const OutputSink& on_output = {}) const;
    // For a submit-answer problem.
    GradeReport grade(const SubmittedAnswers& answers, std::size_t jobs,
                      const OutputSink& on_output = {}) const;
    const Problem& problem() const { return problem_; }

private:
    using TestJudge = std::function<TestResult(const TestCase&, const std::stop_token&)>;

    GradeReport judge_with(GradeReport report, const std::function<void(GradeReport&)>& work) const;
    std::vector<TestResult> run_tests(const TestJudge& judge, const std::string& name,
                                      std::size_t jobs) const;
    void conclude(std::vector<TestResult> static_tests, GradeReport& report) const;
    void audit(const Program& program, GradeReport& report) const;
    void compile_and_run(const Program& submission, std::size_t jobs, const OutputSink& on_output,
                         GradeReport& report) const;

    JudgeContext& context_;
    const Auditor& auditor_;
    Problem problem_;
    GradeOptions options_;
    std::string digest_;
    TestSet tests_;
    TestGroup rules_;
    Checker checker_;
    StaticValidator static_validator_;
    Scorer scorer_;
    std::string why_no_tests_;
    bool disk_was_full_ = false;  // which is why there are none
};

// Throws InputError for a language that the problem does not allow.
void require_allowed(const Problem& problem, const Program& submission);

}  // namespace judge::grading
