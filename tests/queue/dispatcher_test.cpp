#include "judge/contest/jobs/contest_queue.hpp"
#include "judge/contest/participation/participation.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/rules/settings.hpp"
#include "tests/contest/contest_fixture.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

// Keeps the tickets, for the test to play the workers with.
class Dispatching : public ContestFixture, public queue::JobQueue {
public:
    bool offer(const std::string& /*pool*/, const queue::Ticket& ticket) override {
        const std::scoped_lock lock(mutex);
        tickets.push_back(ticket);
        return true;
    }
    bool was_reachable_for(Millis /*span*/) const override { return true; }

protected:
    void SetUp() override {
        open();
        pool =
            std::make_unique<contest::JudgingPool>(scratch / "data", definition.settings.item.worker_silence);
        judging = std::make_unique<contest::ContestQueue>(*cup, *pool);
        dispatcher = &pool->dispatcher;
        running = dispatcher->start();
        dispatcher->on_heartbeat(*this, worker);
        answer(next_ticket(), prepared());
        answer(next_ticket(), prepared());
    }

    queue::Ticket next_ticket() {
        EXPECT_TRUE(eventually([&] {
            dispatcher->on_heartbeat(*this, worker);
            const std::scoped_lock lock(mutex);
            return taken < tickets.size();
        }));
        const std::scoped_lock lock(mutex);
        return tickets.at(taken++);
    }

    static queue::JobResult prepared(std::optional<Seconds> time_limit = {}) {
        return {.outcome = queue::Done<queue::Prepare>{.report = {.time_limit = time_limit}}};
    }

    static queue::Grade grade_in(const queue::Ticket& ticket) { return std::get<queue::Grade>(ticket.job); }

    void answer(const queue::Ticket& ticket, queue::JobResult result) const {
        result.attempt = ticket.attempt;
        EXPECT_TRUE(dispatcher->accept(result));
    }

    // "submission verdict", in the order of judging.
    Words judgements() const {
        return cup->read(admin, [](const View& view) {
            Words all;
            for (const contest::Judgement& judgement : view.state.judgements.all()) {
                all.push_back(
                    std::to_string(judgement.submission).append(" ").append(code_of(judgement.verdict)));
            }
            return all;
        });
    }

    queue::WorkerStatus worker{.id = "w", .slots = 1, .toolchains = {{"cpp", "1"}}};
    std::mutex mutex;
    std::vector<queue::Ticket> tickets;
    std::size_t taken = 0;
    std::unique_ptr<contest::JudgingPool> pool;
    std::unique_ptr<contest::ContestQueue> judging;
    queue::Dispatcher* dispatcher = nullptr;
    std::jthread running;
};

TEST_F(Dispatching, UpsolvingWaitsForWhatCountsAndAClosedContestTakesNoResult) {
    as_admin([](Transaction& transaction) {
        contest::Settings settings = transaction.settings();
        settings.upsolving = true;
        contest::put_settings(transaction, settings);
        contest::give_extra_time(transaction, {.team_id = "c", .extra = 1h});
    });
    submit("a", 1min);
    const queue::Ticket first = next_ticket();
    submit("b", 301min);
    submit("c", 302min);
    answer(first, result_of("AC"));
    answer(next_ticket(), result_of("WA"));
    const queue::Ticket last = next_ticket();
    EXPECT_TRUE(judging->has_tasks());
    judging.reset();
    answer(last, result_of("AC"));
    EXPECT_THAT(judgements(), ElementsAre("1 AC", "3 WA"));
    EXPECT_EQ(dispatcher->report().running, 0U);
}

TEST_F(Dispatching, ALateOrRepeatedResultChangesNothing) {
    submit("a", 1min);
    const queue::Ticket first = next_ticket();
    answer(first, {.handed_back = true});
    const queue::Ticket second = next_ticket();
    answer(first, result_of("WA"));
    answer(second, result_of("AC"));
    answer(second, result_of("TLE"));
    EXPECT_THAT(judgements(), ElementsAre("1 AC"));
    EXPECT_EQ(dispatcher->report().counters.fenced_results, 2);
}

TEST_F(Dispatching, TheThirdFailureIsAJudgeErrorAndAWorkersOwnFaultIsNoFailure) {
    submit("a", 1min);
    for (const bool handed_back : {false, true, true, false, true, false}) {
        EXPECT_THAT(judgements(), IsEmpty());
        answer(next_ticket(), {.failure = "broken", .handed_back = handed_back});
    }
    EXPECT_THAT(judgements(), ElementsAre("1 JE"));
}

TEST_F(Dispatching, AResultFromAReplacedPackageIsJudgedAgain) {
    submit("a", 1min);
    const queue::Ticket old = next_ticket();
    as_admin([](Transaction& transaction) {
        contest::put_problem(transaction,
                             {.id = "p", .label = "p", .package = {.hash = "new", .time_limit = 1s}});
    });
    answer(old, result_of("WA"));
    answer(next_ticket(), prepared());
    const queue::Ticket again = next_ticket();
    EXPECT_EQ(grade_in(again).package.hash, "new");
    answer(again, result_of("AC"));
    EXPECT_THAT(judgements(), ElementsAre("1 AC"));
}

TEST_F(Dispatching, ASubmissionWaitsForItsTimeLimitAndForAWorkerWithItsLanguage) {
    as_admin([](Transaction& transaction) {
        contest::put_problem(transaction, {.id = "q", .label = "q", .package = {.hash = "unstated"}});
    });
    const queue::Ticket preparation = next_ticket();
    worker.slots = 2;
    submit("a", 1min, "q");
    submit("b", 2min, "p", "java");
    submit("c", 3min);
    answer(next_ticket(), result_of("WA"));
    EXPECT_THAT(judgements(), ElementsAre("3 WA"));
    EXPECT_EQ(dispatcher->report().stranded["java"], 1);
    answer(preparation, prepared(3s));
    EXPECT_EQ(grade_in(next_ticket()).package.time_limit, 3s);
    worker = {.id = "j", .slots = 1, .toolchains = {{"java", "1"}}};
    EXPECT_EQ(grade_in(next_ticket()).source.language, "java");
}

TEST_F(Dispatching, ASampleRunSharesItsTeamsTurnsAndWaitsOutAPause) {
    as_admin([](Transaction& transaction) { contest::pause_judging(transaction, true); });
    submit("a", 1min);
    judging->sample_runs.start(
        team("a"), {.program = {.problem_id = "p", .language = "cpp", .zip = "tried", .time = cup->now()}});
    submit("b", 2min);
    EXPECT_EQ(dispatcher->report().running, 0);
    as_admin([](Transaction& transaction) { contest::pause_judging(transaction, false); });
    answer(next_ticket(), result_of("WA"));
    answer(next_ticket(), result_of("AC"));
    EXPECT_THAT(judgements(), ElementsAre("1 WA", "2 AC"));
    const queue::Ticket ticket = next_ticket();
    const std::string hash = std::get<queue::RunOnSamples>(ticket.job).source.hash;
    EXPECT_EQ(judging->sample_runs.source(hash), "tried");
    answer(ticket, {.outcome = queue::Done<queue::RunOnSamples>{}});
    EXPECT_NE(judging->sample_runs.latest("a").value_or(contest::SampleRun()).result, nullptr);
    EXPECT_EQ(judging->sample_runs.source(hash), std::nullopt);
}

TEST_F(Dispatching, AReportOfAnotherKindIsAJudgeError) {
    submit("a", 1min);
    answer(next_ticket(), prepared());
    EXPECT_THAT(judgements(), ElementsAre("1 JE"));
}

}  // namespace
}  // namespace judge::test
