#include <unistd.h>

#include "judge/base/codecs/sha256.hpp"
#include "tests/server/served.hpp"

namespace judge::test {
namespace {

class Workers : public Served {
protected:
    Cluster cluster{*this};
};

TEST_F(Workers, NoFaultLosesASubmissionJudgesOneTwiceOrChangesAVerdict) {
    const FaultRun run = run_with_faults(24, 4, 1);
    ASSERT_EQ(run.verdicts.size(), 24);
    for (int index = 0; const std::string& given : run.verdicts) {
        EXPECT_EQ(given, deserved_verdict(index++)) << index;
    }
    EXPECT_GE(run.faults.size(), 5);
}

TEST_F(Workers, JoinAndLeaveAndTheJuryIsWarnedOfWhatDiffersOrIsMissing) {
    cluster.start_broker();
    cluster.start_server({"--log-format", "json"});
    const std::string id = submit("team1", right);
    EXPECT_THAT(each(get("judge", "~/status")["attention"], "code"), ElementsAre("no-worker"));
    cluster.add_worker("first");
    EXPECT_EQ(verdict(id), "AC");
    cluster.worker_options.environment["JUDGE_LANGUAGES"] =
        scratch.write("languages.yaml", "c: {compiler: g++}\n");
    cluster.add_worker("second");
    EXPECT_THAT(get("judge", "~/status")["attention"].dump(), HasSubstr("The toolchains for c differ"));
    ::kill(cluster.workers["first"]->id(), SIGTERM);
    EXPECT_EQ(cluster.workers["first"]->wait().exit_code, 0);
    EXPECT_TRUE(eventually([&] { return cluster.state_of("first") == "left"; }));
    EXPECT_EQ(verdict(submit("team1", wrong)), "WA");
    EXPECT_THAT(nlohmann::json::parse(lines_of(server->err()).front()).dump(),
                HasSubstr(R"("level":"info")"));
}

TEST_F(Workers, FetchOnlyByHashWithTheTokenAndCheckWhatTheyGet) {
    cluster.start_broker();
    cluster.start_server();
    const fs::path package = sorted_entries(scratch / "cup/judge-data/packages").front();
    const std::string token = "Authorization: Bearer " + std::string(trimmed(read_file(scratch / "token")));
    EXPECT_EQ(sha256(send("", "GET", "/worker/files/" + package.stem().native(), "", {token}).body),
              package.stem());
    EXPECT_EQ(send("", "GET", "/worker/files/..%2Fcontest.db", "", {token}).status, 404);
    EXPECT_EQ(send("", "GET", "~/status", "", {token}).status, 401);
    const std::string of_output = "/worker/files/" + sha256("output");
    EXPECT_EQ(send("admin", "PUT", of_output, "output").status, 401);
    EXPECT_EQ(send("", "PUT", of_output, "forged", {token}).status, 400);
    EXPECT_EQ(send("", "PUT", of_output, "output", {token}).status, 204);

    replace_file(package, read_file(package) + "!");
    cluster.worker_options.environment["JUDGE_CACHE_DIR"] = scratch / "cache";
    cluster.add_worker("careful");
    EXPECT_EQ(verdict(submit("team1", right)), "JE");
    EXPECT_THAT(get("judge", "~/submissions/1/report")["report"]["message"],
                HasSubstr("does not have that hash"));

    scratch.write("token", "another token of some length\n");
    const CommandResult refused = cluster.new_worker("stranger")->wait();
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("does not accept this token"));
}

TEST_F(Workers, ReachABrokerThatWantsTlsACertificateAndAPassword) {
    output_of({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
               "-nodes", "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1",
               "-keyout", scratch / "key.pem", "-out", scratch / "cert.pem"});
    cluster.start_broker(split(
        "--user judge --pass sesame --tlsverify --tlscert cert.pem --tlskey key.pem --tlscacert cert.pem",
        " "));
    const Words tls = split("--nats-ca cert.pem --nats-cert cert.pem --nats-key key.pem", " ");
    cluster.url_start = "tls://judge:sesame@";
    cluster.start_server(tls);
    cluster.add_worker("w", tls);
    EXPECT_EQ(verdict(submit("team1", right)), "AC");
    EXPECT_THAT(cluster.new_worker("distrustful")->wait().err, HasSubstr("NATS: cannot connect"));
    cluster.url_start = "tls://judge:guessed@";
    EXPECT_THAT(cluster.new_worker("guessing", tls)->wait().err,
                testing::AllOf(HasSubstr("Authorization"), Not(HasSubstr("guessed"))));
}

}  // namespace
}  // namespace judge::test
