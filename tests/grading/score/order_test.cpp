#include <rapidcheck.h>

#include <atomic>

#include "tests/grading/grading_fixture.hpp"
#include "tests/support/command.hpp"
#include "tests/support/watched_runner.hpp"

namespace judge::test {
namespace {

std::string order_in(const sandbox::RunRequest& request) {
    return request.input < 0 ? "" : read_range(request.input, {}, Bytes{20});
}

GradeReport grade_watched(TestMachine& machine, const std::string& package,
                          const WatchedRunner::Watch& watch) {
    WatchedRunner runner(machine.pool, watch);
    grading::JudgeContext context(runner, machine.cache, machine.progress, machine.stop.get_token());
    return grading::Grader(context, audit::lookup_tables, package::read_package(package), {})
        .grade(program_of(puppet_source), 2);
}

TEST(Order, TheFirstFailureCountsThoughALaterOneEndsBeforeIt) {
    const Scratch scratch;
    TestMachine machine;
    std::atomic<bool> later_one_ended = false;
    const auto hold_back_the_first = [&](const sandbox::RunRequest& request, const std::stop_token& stop) {
        if (order_in(request) == "wrong\n") {
            EXPECT_TRUE(eventually([&] { return later_one_ended.load(); }));
        }
        sandbox::RunResult result = machine.pool.run(request, stop);
        if (order_in(request) == "abort\n") {
            later_one_ended = true;
        }
        return result;
    };
    const std::string package = write_puppet_package(scratch, {"wrong", "ok", "abort", "ok"});
    EXPECT_EQ(verdicts_of(grade_watched(machine, package, hold_back_the_first)), "WA: WA");
}

TEST(Order, AFailureCallsOffTheLaterTests) {
    const Scratch scratch;
    TestMachine machine;
    std::atomic<int> later_started = 0;
    const auto overlap = [&](const sandbox::RunRequest& request, const std::stop_token& stop) {
        if (order_in(request) == "wrong\n") {
            EXPECT_TRUE(eventually([&] { return later_started > 0; }));
        } else if (order_in(request) == "spin\n") {
            ++later_started;
            EXPECT_TRUE(eventually([&] { return stop.stop_requested(); }));
        }
        return machine.pool.run(request, stop);
    };
    EXPECT_EQ(verdicts_of(
                  grade_watched(machine, write_puppet_package(scratch, {"wrong", "spin", "spin"}), overlap)),
              "WA: WA");
    EXPECT_EQ(later_started, 1);
}

TEST(Order, AnyTestsOnAnyLanesGiveWhatOneAtATimeWould) {
    const Scratch scratch;
    TestMachine machine;
    const Problem three = package::read_package(write_puppet_package(scratch, {"ok", "wrong", "exit"}));
    const Words codes{"AC", "WA", "RTE"};
    EXPECT_TRUE(rc::check([&] {
        const bool all = *rc::gen::arbitrary<bool>();
        Problem problem = three;
        problem.tests.clear();
        std::string first_failure;
        std::string expected;
        for (int left = *rc::gen::inRange(1, 7); left > 0; --left) {
            const std::size_t kind = *rc::gen::element(0U, 0U, 0U, 1U, 2U);
            problem.tests.push_back(three.tests[kind]);
            expected += all || first_failure.empty() ? " " + codes[kind] : "";
            first_failure = kind > 0 && first_failure.empty() ? codes[kind] : first_failure;
        }
        const grading::Grader grader(machine.context, audit::lookup_tables, problem,
                                     {.go_on_after_failure = all});
        RC_ASSERT(verdicts_of(grader.grade(program_of(puppet_source), *rc::gen::element(1U, 2U, 4U))) ==
                  (first_failure.empty() ? "AC" : first_failure) + ":" + expected);
    }));
}

TEST(Order, AStopGivesNoVerdictRatherThanAcceptingTheTestsSoFar) {
    const Scratch scratch;
    TestMachine machine;
    const auto stop_midway = [&](const sandbox::RunRequest& request, const std::stop_token& stop) {
        if (order_in(request) == "spin\n") {
            machine.stop.request_stop();
        }
        return machine.pool.run(request, stop);
    };
    EXPECT_THROW(grade_watched(machine, write_puppet_package(scratch, {"ok", "spin"}), stop_midway),
                 Cancelled);
}

}  // namespace
}  // namespace judge::test
