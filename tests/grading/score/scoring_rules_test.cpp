#include <rapidcheck.h>

#include "judge/grading/score/scorer.hpp"
#include "judge/grading/score/test_scheduler.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::test {
namespace {

int below(int bound) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, bound));
}

TestGroup random_group(Problem& problem, Words& finished, const std::string& name, int depth) {
    TestGroup group{.name = name,
                    .score_rule = static_cast<ScoreRule>(1 + below(4)),
                    .verdict_rule = static_cast<VerdictRule>(below(3)),
                    .stops_at_failure = below(2) == 0,
                    .accepted_if_any_is = below(4) == 0,
                    .counts = below(8) > 0,
                    .accept_score = 1 + below(9)};
    if (!finished.empty() && below(3) == 0) {
        group.required = {*rc::gen::elementOf(finished)};
    }
    for (int members = 1 + below(4); members > 0; --members) {
        if (depth > 0 && below(2) == 0) {
            group.groups.push_back(
                random_group(problem, finished, name + "/" + std::to_string(members), depth - 1));
        } else {
            group.tests.push_back(problem.tests.size());
            problem.tests.push_back({.name = std::to_string(problem.tests.size())});
        }
    }
    finished.push_back(name);
    return group;
}

TEST(ScoringRules, TestsThatAreCalledOffNeverChangeTheResult) {
    TestMachine machine;
    EXPECT_TRUE(rc::check([&] {
        Problem problem;
        Words finished;
        const TestGroup rules = random_group(problem, finished, "", 3);
        problem.scoring = rules;
        problem.has_legacy_groups = true;
        std::vector<TestResult> all;
        std::vector<std::size_t> order;
        for (const TestCase& test : problem.tests) {
            order.insert(order.begin() + below(static_cast<int>(order.size()) + 1), all.size());
            all.push_back({.name = test.name, .verdict = static_cast<Verdict>(below(3) == 0 ? below(6) : 0)});
        }
        std::vector<TestResult> some(all.size(), {.name = {}, .state = TestState::skipped});
        grading::TestScheduler scheduler(rules, all.size());
        for (const std::size_t test : order) {
            if (scheduler.start(test)) {
                some[test] = all[test];
                scheduler.finish(test, all[test].verdict != Verdict::accepted);
            }
        }
        const grading::Scorer scorer(machine.context, problem);
        const grading::Scoresheet whole = scorer.score(rules, all, {});
        const grading::Scoresheet lazy = scorer.score(rules, some, {});
        RC_ASSERT(code_of(lazy.verdict) == code_of(whole.verdict));
        RC_ASSERT(lazy.score.value_or(-1) == whole.score.value_or(-2));
        RC_ASSERT(lazy.message == whole.message);
        RC_ASSERT(lazy.reached == whole.reached);
    }));
}

TEST(ScoringRules, TheDefaultGradersModes) {
    const std::vector<grading::Grade> members{{.verdict = Verdict::wrong_answer, .score = 0},
                                              {.verdict = Verdict::accepted, .score = 6},
                                              {.verdict = Verdict::run_time_error, .score = 3}};
    const auto result = [&](const TestGroup& group) {
        const grading::Grade grade = grading::combine_grades(group, members);
        return std::string(code_of(grade.verdict)) + " " + grading::score_text(grade.score);
    };
    EXPECT_EQ(result({}), "WA 9");
    EXPECT_EQ(result({.score_rule = ScoreRule::average, .verdict_rule = VerdictRule::worst_error}), "RTE 3");
    EXPECT_EQ(result({.score_rule = ScoreRule::least, .verdict_rule = VerdictRule::always_accept}), "AC 0");
    EXPECT_EQ(result({.score_rule = ScoreRule::most, .accepted_if_any_is = true}), "AC 6");
}

}  // namespace
}  // namespace judge::test
