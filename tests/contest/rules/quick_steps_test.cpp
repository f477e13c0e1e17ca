#include "judge/contest/rules/judgements.hpp"
#include "tests/contest/contest_fixture.hpp"

namespace judge::test {
namespace {

// A script takes several steps within one millisecond, so the clock moves here only when a test says so.
class QuickSteps : public ContestFixture {
protected:
    void open_unscheduled() {
        cup.reset();
        fs::remove_all(scratch / "data");
        definition.settings.item.schedule.start.reset();
        open();
    }

    contest::Phases take(const std::function<void(Transaction&)>& step, Millis pause = {}) {
        elapsed = elapsed.load() + pause;
        as_admin(step);
        return cup->read({}, [](const View& view) { return view.phases; });
    }
};

TEST_F(QuickSteps, EachTakesEffectAtOnceAndTheFreezeStaysUntilItIsThawed) {
    for (unsigned pauses = 0; pauses < 8; ++pauses) {
        SCOPED_TRACE(pauses);
        const auto pause = [&](unsigned step) { return Millis((pauses >> step) & 1U); };
        open_unscheduled();
        EXPECT_TRUE(take(contest::start_now).started);
        rule(submit("a", elapsed), "AC");
        EXPECT_TRUE(take(contest::freeze_now, pause(0)).is_frozen());
        EXPECT_TRUE(take(contest::end_now, pause(1)).ended);
        EXPECT_TRUE(take(contest::finalize, pause(2)).is_frozen());
        EXPECT_THAT(ranking({}), ElementsAre("1 a 1 0", "2 b 0 0", "2 c 0 0"));
        EXPECT_TRUE(take(contest::thaw_now).thawed);
    }
}

TEST_F(QuickSteps, AContestCanEndAsItStarts) {
    open_unscheduled();
    take(contest::start_now);
    const contest::Phases phases = take(contest::end_now);
    EXPECT_TRUE(phases.ended);
    EXPECT_FALSE(phases.frozen);
    EXPECT_TRUE(take(contest::finalize).end_of_updates);
}

TEST_F(QuickSteps, EndingAtTheScheduledFreezeKeepsIt) {
    EXPECT_EQ(take(contest::end_now, 4h).frozen, start + 4h);
    EXPECT_TRUE(take(contest::thaw_now).thawed);
}

TEST_F(QuickSteps, EndingJustBeforeTheScheduledFreezeDropsIt) {
    rule(submit("a", 4h - 1ms), "AC");
    const contest::Phases phases = take(contest::end_now);
    EXPECT_EQ(phases.ended, start + 4h);
    EXPECT_FALSE(phases.frozen);
    EXPECT_THAT(ranking({}), ElementsAre("1 a 1 239", "2 b 0 0", "2 c 0 0"));
}

TEST_F(QuickSteps, ARejudgeReplacesAnEarlierOverrideAndNotALaterOne) {
    const Number id = rule(submit("a", 1min), "WA");
    const auto accept = [&](Transaction& transaction) {
        contest::override_verdict(transaction, id, Verdict::accepted, {}, "appeal");
    };
    const auto begin = [&](Transaction& transaction) {
        contest::start_rejudge(transaction, {.id = id}, "again");
    };
    const auto solved_after = [&](Number rejudge) {
        rule(id, "WA", rejudge);
        take([&](Transaction& transaction) { contest::apply_rejudge(transaction, rejudge); });
        return standings({}).rows.at(0).solved;
    };
    take(begin);
    take(accept);
    EXPECT_EQ(solved_after(1), 1);
    take(accept);
    take(begin);
    EXPECT_EQ(solved_after(2), 0);
}

TEST_F(QuickSteps, ARefusedOneLeavesTheTimeAlone) {
    submit("a", 1min);
    EXPECT_EQ(refusal_of([&] { cup->write(team("a"), contest::end_now); }).code, "forbidden");
    EXPECT_EQ(cup->now(), start + 1min);
}

}  // namespace
}  // namespace judge::test
