#include <rapidcheck.h>

#include "judge/grading/score/test_scheduler.hpp"
#include "tests/grading/grading_fixture.hpp"

namespace judge::test {
namespace {

// Subtasks of one point a test, or of one point in all, which may have any tests in common.
TestGroup any_overlapping_subtasks(std::size_t tests) {
    TestGroup whole;
    for (int left = *rc::gen::inRange(1, 5); left > 0; --left) {
        const bool is_sum = *rc::gen::arbitrary<bool>();
        TestGroup group{.name = std::to_string(left),
                        .score_rule = is_sum ? ScoreRule::sum : ScoreRule::least,
                        .stops_at_failure = !is_sum,
                        .accept_score = 1};
        for (std::size_t test = 0; test < tests; ++test) {
            if (*rc::gen::arbitrary<bool>() || (group.tests.empty() && test + 1 == tests)) {
                group.tests.push_back(test);
            }
        }
        if (!whole.groups.empty() && *rc::gen::inRange(0, 3) == 0) {
            group.required = {whole.groups.back().name};
        }
        whole.groups.push_back(std::move(group));
    }
    return whole;
}

TEST(SharedTests, SkippingWhatCannotCountNeverChangesTheScore) {
    constexpr std::size_t count = 6;
    TestMachine machine;
    Problem problem;
    problem.tests.resize(count);
    EXPECT_TRUE(rc::check([&] {
        const TestGroup& rules = problem.scoring.emplace(any_overlapping_subtasks(count));
        grading::TestScheduler scheduler(rules, count);
        std::vector<TestResult> all;
        std::vector<TestResult> needed;
        for (std::size_t test = 0; test < count; ++test) {
            const bool fails = *rc::gen::inRange(0, 3) == 0;
            all.push_back({.name = {}, .verdict = fails ? Verdict::wrong_answer : Verdict::accepted});
            needed.push_back(all.back());
            if (scheduler.start(test)) {
                scheduler.finish(test, fails);
            } else {
                needed.back().state = TestState::skipped;
            }
        }
        const grading::Scorer scorer(machine.context, problem);
        const grading::Scoresheet expected = scorer.score(rules, all, {});
        const grading::Scoresheet sheet = scorer.score(rules, needed, {});
        RC_ASSERT(sheet.score == expected.score);
        RC_ASSERT(sheet.verdict == expected.verdict);
        RC_ASSERT(sheet.reached == expected.reached);
    }));
}

}  // namespace
}  // namespace judge::test
