#include "judge/base/codecs/sha256.hpp"
#include "tests/server/served.hpp"

namespace judge::test {
namespace {

class Evidence : public Served {
protected:
    nlohmann::json trial_of(const std::string& source, const FormPart& input) const {
        const Reply reply = send_form("team1", "~/trials",
                                      {{.name = "problem", .content = "sum"},
                                       {.name = "language", .content = "cpp"},
                                       input,
                                       {.name = "code[]", .content = source, .filename = "a.cpp"}});
        nlohmann::json trial = nlohmann::json::parse(reply.body);
        const std::string address = "~/trials/" + trial.at("id").get<std::string>();
        wait_until([&] { return !(trial = get("team1", address))["report"].is_null(); }, "the trial");
        EXPECT_EQ(reply_violations(trial, "get", "/api/contests/{contest}/trials/{id}"), "");
        return trial;
    }

    Cluster cluster{*this};
};

TEST_F(Evidence, ATeamRunsItsOwnInputUnderTheProblemsLimits) {
    start();
    const std::string source = R"(#include <cstdio>
        int main() { long a = 0, b = 0; std::scanf("%ld %ld", &a, &b); std::fputs("note\xff", stderr);
                     for (long i = 0; i < b; ++i) std::printf("%ld\n", a); return a < 0; })";
    nlohmann::json trial = trial_of(source, {.name = "input", .content = "7 2"});
    EXPECT_EQ(trial["status"], "ok");
    EXPECT_EQ(trial["stdout"], "7\n7\n");
    EXPECT_EQ(trial["stderr"], "note\uFFFD");
    EXPECT_EQ(trial_of(source, {.name = "input",
                                .content = "\xEF\xBB\xBF"
                                           "5\r\n1\r\n",
                                .filename = "in.txt"})["stdout"],
              "5\n");
    EXPECT_EQ(trial_of(source, {.name = "input", .content = ""})["stdout"], "");

    trial = trial_of(source, {.name = "input", .content = "-1 200000"});
    EXPECT_EQ(trial["status"], "RTE");
    EXPECT_EQ(trial["report"]["message"], "the program exited with code 1");
    EXPECT_EQ(trial["stdout_bytes"], 600'000);
    EXPECT_TRUE(trial["stdout"].get<std::string>().ends_with("…"));
    EXPECT_EQ(trial_of("int main(", {.name = "input", .content = "1"})["status"], "CE");
    EXPECT_EQ(send_form("team1", "~/trials",
                        {{.name = "problem", .content = "sum"},
                         {.name = "language", .content = "cpp"},
                         {.name = "source", .content = source},
                         {.name = "input", .content = std::string(5'000'000, '1')}})
                  .status,
              413);
    EXPECT_THAT(get("admin", "~/submissions"), IsEmpty());
}

TEST_F(Evidence, TheJuryGetsWholeFilesFromRemoteWorkersAsTheyWereJudged) {
    const std::string input = "10 20" + std::string(2'000'000, ' ') + "\n";  // more than a message holds
    scratch.write("cup/problems/sum/data/secret/1.in", input);
    cluster.start_broker();
    cluster.start_server();
    cluster.add_worker("far");
    // No second run prints the same.
    const std::string id = submit("team1", R"(#include <cstdio>
        #include <ctime>
        int main() { long a, b; std::scanf("%ld %ld", &a, &b); std::printf("%ld\n", a + b);
                     timespec now; clock_gettime(CLOCK_REALTIME, &now);
                     for (int i = 0; a == 10 && i < 100000; ++i) std::printf("%ld %ld\n", now.tv_sec, now.tv_nsec); })");
    ASSERT_EQ(verdict(id), "WA");
    const nlohmann::json failed = get("judge", "~/submissions/1/report")["report"]["tests"][1];
    scratch.write("cup/problems/sum/data/secret/1.in", "11 19\n");
    ASSERT_EQ(send("admin", "PUT", "~/problems/sum/package", archive_of("cup/problems/sum")).status, 200);
    call("judge", "POST", "~/submissions/1/override", {{"verdict", "AC"}, {"reason", "why"}});

    const auto file = [&](const std::string& path) {
        return send("judge", "GET", "~/submissions/1/tests/" + path);
    };
    EXPECT_TRUE(file("2/input").body == input);
    EXPECT_EQ(file("2/answer").body, "30\n");
    Reply output = file("2/output");
    EXPECT_GT(output.body.size(), 1'000'000);
    EXPECT_EQ(sha256(output.body), failed.value("output_sha256", ""));
    EXPECT_EQ(output.headers["judge-output"], "as-judged");
    EXPECT_EQ(file("1/output").body, "3\n");
    EXPECT_EQ(file("3/output").body, "0\n");  // which judging did not reach
    for (const char* missing : {"0/input", "4/answer", "x/output", "1/input?judgement_id=9"}) {
        EXPECT_EQ(file(missing).status, 404) << missing;
    }

    fs::remove_all(scratch / "cup/judge-data/test-files");
    output = file("2/output");
    EXPECT_THAT(output.body.substr(0, 3), "30\n");
    EXPECT_EQ(output.headers["judge-output"], "run-again");
}

}  // namespace
}  // namespace judge::test
