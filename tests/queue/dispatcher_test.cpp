#include <random>

#include "judge/contest/rules/judgements.hpp"
#include "judge/queue/dispatcher.hpp"
#include "tests/contest/contest_fixture.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

// Keeps the tickets, for the test to play the workers with.
class Dispatching : public ContestFixture, public contest::JobQueue {
public:
    bool offer(const std::string& /*pool*/, const contest::Ticket& ticket) override {
        const std::scoped_lock lock(mutex);
        tickets.push_back(ticket);
        return true;
    }
    bool was_reachable_for(Millis /*span*/) const override { return true; }

protected:
    void SetUp() override {
        open();
        dispatcher = std::make_unique<contest::Dispatcher>(*cup);
        running = dispatcher->start();
        dispatcher->on_heartbeat(*this, worker);
        answer(next_ticket(), {.report = R"({"ok": true})"});
        answer(next_ticket(), {.report = R"({"ok": true})"});
    }

    contest::Ticket next_ticket() {
        EXPECT_TRUE(eventually([&] {
            dispatcher->on_heartbeat(*this, worker);
            const std::scoped_lock lock(mutex);
            return taken < tickets.size();
        }));
        const std::scoped_lock lock(mutex);
        return tickets.at(taken++);
    }

    void answer(const contest::Ticket& ticket, contest::JobResult result) const {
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

    contest::WorkerStatus worker{.id = "w", .slots = 1, .toolchains = {{"cpp", "1"}}};
    std::mutex mutex;
    std::vector<contest::Ticket> tickets;
    std::size_t taken = 0;
    std::unique_ptr<contest::Dispatcher> dispatcher;
    std::jthread running;
};

TEST_F(Dispatching, ALateOrRepeatedResultChangesNothing) {
    submit("a", 1min);
    const contest::Ticket first = next_ticket();
    answer(first, {.handed_back = true});
    const contest::Ticket second = next_ticket();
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
    const contest::Ticket old = next_ticket();
    as_admin([](Transaction& transaction) {
        contest::put_problem(transaction,
                             {.id = "p", .label = "p", .package = {.hash = "new", .time_limit = 1s}});
    });
    answer(old, result_of("WA"));
    answer(next_ticket(), {.report = R"({"ok": true})"});
    const contest::Ticket again = next_ticket();
    EXPECT_EQ(again.package_hash, "new");
    answer(again, result_of("AC"));
    EXPECT_THAT(judgements(), ElementsAre("1 AC"));
}

TEST_F(Dispatching, ASubmissionWaitsForItsTimeLimitAndForAWorkerWithItsLanguage) {
    as_admin([](Transaction& transaction) {
        contest::put_problem(transaction, {.id = "q", .label = "q", .package = {.hash = "unstated"}});
    });
    const contest::Ticket preparation = next_ticket();
    worker.slots = 2;
    submit("a", 1min, "q");
    submit("b", 2min, "p", "java");
    submit("c", 3min);
    answer(next_ticket(), result_of("WA"));
    EXPECT_THAT(judgements(), ElementsAre("3 WA"));
    EXPECT_EQ(dispatcher->report().stranded["java"], 1);
    answer(preparation, {.report = R"({"ok": true, "time_limit_seconds": 3})"});
    EXPECT_EQ(next_ticket().time_limit, 3s);
    worker = {.id = "j", .slots = 1, .toolchains = {{"java", "1"}}};
    EXPECT_EQ(next_ticket().language, "java");
}

TEST(FairTurns, ATeamWithNothingQueuedWaitsForAtMostOneJobOfEachOtherTeam) {
    std::mt19937 random(3);
    for (int round = 0; round < 200; ++round) {
        contest::FairQueue queue;
        const auto take = [&] {
            return queue.take({}, [](contest::Urgency) { return true; })
                .value_or(contest::Waiting())
                .job.team_id;
        };
        const auto stir = [&] {
            queue.add({.kind = random() % 4 == 0 ? contest::JobKind::sample_run : contest::JobKind::judge,
                       .team_id = std::to_string(random() % 3)},
                      {});
        };
        for (auto step = random() % 60; step > 0; --step) {
            random() % 3 == 0 ? static_cast<void>(take()) : stir();
        }
        queue.add({.team_id = "patient"}, {});
        std::set<std::string> served;
        for (std::string team_id; (team_id = take()) != "patient"; stir()) {
            ASSERT_TRUE(served.insert(team_id).second) << round;
        }
    }
}

}  // namespace
}  // namespace judge::test
