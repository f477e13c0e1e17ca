#include "tests/server/served.hpp"

namespace judge::test {
namespace {

// With the first package `slow_wrong` fails, and with the mended one it passes.
class Replacing : public Served {
protected:
    void start_two_workers() {
        cluster.start_broker();
        cluster.start_server();
        cluster.add_worker("first");
        cluster.add_worker("second");
        wait_for_empty_queue();
    }

    void put_test(const std::string& input) const {
        scratch.write("cup/problems/sum/data/secret/1.in", input);
        ASSERT_EQ(send("admin", "PUT", "~/problems/sum/package", archive_of("cup/problems/sum")).status, 200);
    }

    // So that what the test does next happens while both have a job.
    void hold_busy_workers() {
        wait_until(
            [&] { return cluster.state_of("first") == "busy" && cluster.state_of("second") == "busy"; },
            "both workers to be busy");
        signal_workers(SIGSTOP);
    }

    void signal_workers(int signal) {
        for (const auto& [name, worker] : cluster.workers) {
            ::kill(worker->id(), signal);
        }
    }

    Words verdicts_of(const std::string& submission) const {
        return each(get("judge", "~/judgements?submission_id=" + submission), "judgement_type_id");
    }

    std::string upload(const std::string& id) const {
        const Reply reply =
            send("admin", "POST", "~/problems/" + id + "/versions", archive_of("cup/problems/sum"));
        const nlohmann::json versions = nlohmann::json::parse(reply.body);
        EXPECT_EQ(reply_violations(versions, "post", "/api/contests/{contest}/problems/{id}/versions"), "");
        return "~/problems/" + id + "/versions/" + versions.at(0).at("hash").get<std::string>();
    }

    Cluster cluster{*this};
    std::string slow_wrong =
        "#include <unistd.h>\n" + adding("(usleep(a == 1 ? 700000 : 0), a == 10 ? 31 : a + b)");
};

TEST_F(Replacing, WhatRemoteWorkersAreJudgingIsJudgedAgainWithTheNewPackage) {
    start_two_workers();
    for (const char* team : {"team1", "team2", "team1"}) {
        submit(team, slow_wrong);
    }
    hold_busy_workers();
    put_test("11 19\n");
    signal_workers(SIGCONT);
    wait_for_empty_queue();
    for (const char* id : {"1", "2", "3"}) {
        EXPECT_THAT(verdicts_of(id), ElementsAre("AC")) << id;
    }
}

TEST_F(Replacing, ARejudgeOnRemoteWorkersOutlivesAnotherPackageAnOverrideAndALostWorker) {
    write_contest(1h, "limits: {worker_silence_seconds: 3}\n");
    start_two_workers();
    for (const char* team : {"team1", "team2", "team1"}) {
        submit(team, slow_wrong);
    }
    wait_for_empty_queue();
    call("judge", "POST", "~/rejudges", {{"problem_id", "sum"}, {"reason", "too early"}});
    hold_busy_workers();
    call("judge", "POST", "~/rejudges/1/cancel");
    call("judge", "POST", "~/rejudges", {{"problem_id", "sum"}, {"reason", "again"}});
    put_test("11 19\n");
    call("judge", "POST", "~/submissions/2/override", {{"verdict", "TLE"}, {"reason", "by hand"}});
    EXPECT_EQ(send("judge", "POST", "~/rejudges/2/apply").status, 409);
    ::kill(cluster.workers["first"]->id(), SIGKILL);
    ::kill(cluster.workers["second"]->id(), SIGCONT);
    wait_for_empty_queue();

    EXPECT_EQ(get("judge", "~/rejudges/1")["judged"], 0);
    const nlohmann::json preview = get("judge", "~/rejudges/2");
    EXPECT_EQ(reply_violations(preview, "get", "/api/contests/{contest}/rejudges/{id}"), "");
    EXPECT_THAT(each(preview["changes"], "submission_id"), ElementsAre("1", "3"));
    EXPECT_THAT(each(preview["skipped"], "reason"), ElementsAre("overridden-since"));
    EXPECT_THAT(verdicts_of("1"), ElementsAre("WA"));
    call("judge", "POST", "~/rejudges/2/apply");
    EXPECT_THAT(verdicts_of("1"), ElementsAre("WA", "AC"));
    EXPECT_THAT(verdicts_of("2"), ElementsAre("WA", "TLE"));
    EXPECT_THAT(verdicts_of("3"), ElementsAre("WA", "AC"));
}

TEST_F(Replacing, AnUploadIsCheckedAcrossARestartAndAProblemCanBeRemovedAndBroughtBack) {
    start({"--slots", "0"});
    scratch.write("cup/problems/sum/output_validator/check.cpp", "int main(");
    const std::string broken = upload("sum");
    // Or the restart would take the same package from the contest's files.
    fs::remove_all(scratch / "cup/problems/sum/output_validator");
    EXPECT_EQ(send("admin", "POST", broken + "/use").status, 409);
    stop(SIGTERM);
    start();
    wait_for_empty_queue();
    const nlohmann::json check = get("judge", "~/problems/sum/versions")[0]["check"];
    EXPECT_EQ(check["state"], "failed");
    EXPECT_THAT(check.dump(), testing::AllOf(HasSubstr("output_validator"), Not(HasSubstr("/entries/")),
                                             Not(HasSubstr("/scratch/"))));
    EXPECT_EQ(send("admin", "POST", broken + "/use").status, 409);
    EXPECT_EQ(send("admin", "DELETE", broken).status, 204);
    EXPECT_THAT(get("judge", "~/problems/sum/versions"), IsEmpty());

    call("admin", "PATCH", "~/problems/sum", {{"label", "Z"}});
    call("team1", "POST", "~/clarifications", {{"text", "Why?"}, {"problem_id", "sum"}});
    EXPECT_EQ(send("admin", "DELETE", "~/problems/sum").status, 204);
    stop(SIGTERM);
    start();
    EXPECT_THAT(get("team1", "~/problems"), IsEmpty());
    EXPECT_EQ(get("team1", "~/clarifications/1")["problem_id"], nullptr);
    const std::string hash = get("judge", "~/problems/sum/versions")[0]["hash"];
    EXPECT_EQ(call("admin", "POST", "~/problems/sum/versions/" + hash + "/use")["label"], "Z");
    EXPECT_EQ(verdict(submit("team1", right)), "AC");
    EXPECT_EQ(send("admin", "DELETE", "~/problems/sum").status, 409);
}

TEST_F(Replacing, APackageWithoutTheRuleAgainstLookupTablesIsPointedOut) {
    scratch.write("cup/problems/sum/judge.yaml", "audits: {lookup_table: true}\n");
    start({"--slots", "0"});
    fs::remove(scratch / "cup/problems/sum/judge.yaml");
    upload("sum");
    EXPECT_THAT(get("judge", "~/problems/sum/versions")[0]["changes"].dump(), HasSubstr("lookup tables"));
}

}  // namespace
}  // namespace judge::test
