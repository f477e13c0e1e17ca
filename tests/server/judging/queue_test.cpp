#include <thread>

#include "tests/server/served.hpp"

namespace judge::test {
namespace {

// The same tests for the queue in one process and for that through NATS, each with one slot.
class Queue : public Served, public testing::WithParamInterface<const char*> {
protected:
    void begin() {
        if (GetParam() == std::string("local")) {
            start({"--slots", "1"});
        } else if (cluster.broker) {
            cluster.start_server();
        } else {
            cluster.start_broker();
            cluster.start_server();
            cluster.add_worker("w");
        }
    }

    void pause(bool paused) const { call("judge", "PUT", "~/judging", {{"paused", paused}}); }

    Cluster cluster{*this};
};

INSTANTIATE_TEST_SUITE_P(Each, Queue, testing::Values("local", "nats"),
                         [](const auto& it) { return it.param; });

TEST_P(Queue, TeamsTakeTurnsAndWhatArrivesInAPauseOrARejudgeIsJudgedAheadOfTheRejudge) {
    begin();
    EXPECT_EQ(verdict(submit("team1", wrong)), "WA");
    pause(true);
    call("judge", "POST", "~/rejudges", {{"reason", "to be sure"}});
    for (const char* team : {"team1", "team1", "team1", "team2", "team2"}) {
        submit(team, right);
    }
    EXPECT_EQ(get("judge", "~/judgements").size(), 1);
    pause(false);
    wait_for_empty_queue();
    call("judge", "POST", "~/rejudges/1/apply");
    EXPECT_THAT(each(get("judge", "~/judgements"), "submission_id"),
                ElementsAre("1", "5", "2", "6", "3", "4", "1"));
}

TEST_P(Queue, AValidatorThatAlwaysCrashesGivesOneJudgeErrorAndTheQueueGoesOn) {
    scratch.write_sum_package("cup/problems/broken");
    scratch.write("cup/problems/broken/output_validator/check.cpp", "int main() { __builtin_trap(); }");
    scratch.write("cup/problems.yaml", "- id: sum\n- id: broken\n");
    begin();
    submit("team1", right, "broken");
    EXPECT_EQ(verdict(submit("team2", right)), "AC");
    wait_for_empty_queue();
    EXPECT_THAT(each(get("judge", "~/judgements"), "judgement_type_id"),
                testing::UnorderedElementsAre("JE", "AC"));
    EXPECT_THAT(each(get("judge", "~/status")["attention"], "code"), ElementsAre("judge-errors"));
    EXPECT_EQ(get("", "~/scoreboard")["rows"][1]["problems"][1]["num_pending"], 1);
    const std::string metrics = send("judge", "GET", "/metrics").body;
    for (const char* line : {"judge_failed_attempts_total 3\n", "judge_judge_errors_total 1\n",
                             "judge_verdict_latency_seconds_count 2\n", "judge_queue_wait_seconds_count 4\n",
                             "judge_queue_depth{kind=\"submission\"} 0\n"}) {
        EXPECT_THAT(metrics, HasSubstr(line));
    }
}

TEST_P(Queue, AfterKillsAtAnyMomentEachAcknowledgedSubmissionIsJudgedExactlyOnce) {
    write_contest(1h, "limits: {submissions_per_minute: 100000}\n");
    std::set<std::string> acknowledged;
    for (const Millis delay : {0ms, 7ms, 31ms, 83ms}) {
        begin();
        verdict(submit("team1", right));
        const std::jthread killer([delay, id = server->id()] {
            std::this_thread::sleep_for(delay);
            ::kill(id, SIGKILL);
        });
        try {
            for (int count = 0; count < 15; ++count) {
                EXPECT_TRUE(acknowledged.insert(submit("team1", wrong)).second);
            }
        } catch (const JudgeError& error) {
            EXPECT_EQ(error.diagnostic().code, worker::unreachable_server);
        }
        server->wait();
    }
    begin();
    wait_for_empty_queue();
    EXPECT_THAT(each(get("judge", "~/judgements"), "submission_id"),
                testing::UnorderedElementsAreArray(each(get("judge", "~/submissions"), "id")));
    for (const std::string& id : acknowledged) {
        EXPECT_EQ(verdict(id), "WA");
    }
}

TEST_P(Queue, AServerThatWasStoppedForLongerThanALeaseGoesOnAndBlamesNoJob) {
    write_contest(1h, "limits: {worker_silence_seconds: 2}\n");
    begin();
    wait_for_empty_queue();
    const std::string id = submit("team1", "#include <unistd.h>\n" + adding("(usleep(800000), a + b)"));
    std::this_thread::sleep_for(200ms);
    ::kill(server->id(), SIGSTOP);
    std::this_thread::sleep_for(2100ms);
    ::kill(server->id(), SIGCONT);
    EXPECT_EQ(verdict(id), "AC");
    EXPECT_THAT(send("judge", "GET", "/metrics").body, HasSubstr("judge_failed_attempts_total 0\n"));
}

TEST_P(Queue, APackageIsReplacedCheckedAndRejudgedWithAPreview) {
    begin();
    const std::string id = submit("team1", wrong);
    EXPECT_EQ(verdict(id), "WA");
    EXPECT_THAT(send("admin", "PUT", "~/problems/sum/package", "no archive").body,
                HasSubstr("sum.zip: this is not a ZIP"));
    scratch.write("cup/problems/sum/data/secret/1.in", "11 19\n");
    scratch.write("cup/problems/sum/submissions/accepted/a.cpp", adding("a - b"));
    ASSERT_EQ(send("admin", "PUT", "~/problems/sum/package", archive_of("cup/problems/sum")).status, 200);
    call("judge", "POST", "~/rejudges", {{"problem_id", "sum"}, {"reason", "new test"}});
    call("judge", "POST", "~/preflight");
    wait_for_empty_queue();
    EXPECT_EQ(get("judge", "~/rejudges/1")["changes"][0]["after"]["verdict"], "AC");
    EXPECT_THAT(each(get("team1", "~/judgements"), "judgement_type_id"), ElementsAre("WA"));
    call("judge", "POST", "~/rejudges/1/apply");
    EXPECT_THAT(each(get("team1", "~/judgements"), "current"), ElementsAre("false", "true"));
    const nlohmann::json status = get("judge", "~/status");
    EXPECT_EQ(status["ready"], false);
    EXPECT_THAT(each(status["checks"], "state"), ElementsAre("ok", "ok", "ok", "failed"));
    EXPECT_THAT(each(get("judge", "~/audit-log"), "action"),
                testing::IsSupersetOf({"replace problem", "start rejudge", "apply rejudge"}));
}

}  // namespace
}  // namespace judge::test
