#include <gmock/gmock.h>

#include <deque>

#include "judge/cli/report/report_text.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/model/report_json.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"
#include "tests/support/json_report.hpp"

namespace judge::test {
namespace {

// The real sandbox, on a machine whose noise is scripted: each run spins for the next of these times.
class NoisyRunner final : public sandbox::Runner {
public:
    NoisyRunner(sandbox::Runner& real, std::deque<int> milliseconds)
        : real_(real), left_(std::move(milliseconds)) {}

    sandbox::RunResult run(const sandbox::RunRequest& request, const std::stop_token& stop) override {
        sandbox::RunRequest noisy = ProbeRunner::request_for("limits spin " + std::to_string(left_.at(0)));
        left_.pop_front();
        noisy.limits = request.limits;
        return real_.run(noisy, stop);
    }
    sandbox::InteractiveResult run_interactive(const sandbox::InteractiveRequest& request,
                                               const std::stop_token& stop) override {
        return real_.run_interactive(request, stop);
    }
    std::size_t slots() const override { return 1; }
    std::vector<std::string> isolation() const override { return real_.isolation(); }

private:
    sandbox::Runner& real_;
    std::deque<int> left_;
};

TestResult grade_with_noise(std::deque<int> milliseconds) {
    ProbeRunner bench;
    NoisyRunner runner(bench.pool, std::move(milliseconds));
    grading::JudgeContext context(runner, bench.cache, bench.progress, {});
    Problem problem;
    problem.limits.time = Seconds(0.3);
    const TestCase test{
        .name = "secret/1", .input = bench.scratch / "answer", .answer = bench.scratch / "answer"};
    return grading::run_test({.judge = context,
                              .problem = problem,
                              .program = {},
                              .limits = grading::run_limits_for(problem.limits)},
                             {context, problem}, test);
}

TEST(Rerun, ASecondRunWithinTheLimitCountsAndIsReported) {
    GradeReport report;
    const TestResult& result = report.tests.emplace_back(grade_with_noise({310, 250}));
    EXPECT_EQ(result.verdict, Verdict::accepted);
    ASSERT_EQ(result.runs.size(), 2);
    EXPECT_EQ(result.cpu_time, result.runs[1]);
    EXPECT_EQ(judge::to_json(report)["tests"][0]["runs"].size(), 2);
    EXPECT_THAT(cli::full_report(cli::Console(false), report),
                testing::HasSubstr("close to the limit, so rerun: 0.3"));
}

TEST(Rerun, ThreeSlowRunsAreTooSlowAndTheFastestIsReported) {
    const TestResult result = grade_with_noise({340, 305, 5000});
    EXPECT_EQ(result.verdict, Verdict::time_limit_exceeded);
    ASSERT_EQ(result.runs.size(), 3);
    EXPECT_EQ(result.cpu_time, result.runs[1]);
}

TEST(Rerun, AResultFarFromTheLimitRunsOnce) {
    EXPECT_EQ(grade_with_noise({10}).runs.size(), 1);
    EXPECT_EQ(grade_with_noise({5000}).runs.size(), 1);
}

}  // namespace
}  // namespace judge::test
