#include <gtest/gtest.h>

#include <csignal>

#include "judge/queue/stored_report.hpp"

namespace judge::test {
namespace {

template <typename Message>
Message sent(const Message& message) {
    const auto received = queue::read_stored<Message>(queue::stored_text(message));
    EXPECT_EQ(queue::stored_text(received), queue::stored_text(message));
    return received;
}

template <typename... Kinds>
void expect_each_arrives(queue::KindList<Kinds...> /*kinds*/) {
    const auto expect_arrives = []<typename Kind>(const Kind& job) {
        EXPECT_TRUE(std::holds_alternative<Kind>(sent(queue::Ticket{.job = job}).job)) << Kind::kind;
        const queue::JobResult result = sent(queue::JobResult{.outcome = queue::Done<Kind>{}});
        EXPECT_NE(result.report<Kind>(), nullptr) << Kind::kind;
    };
    (expect_arrives(Kinds{}), ...);
}

TEST(Codec, EachKindOfJobAndOfResultArrivesAsThatKind) {
    expect_each_arrives(queue::JobKinds());
    EXPECT_FALSE(sent(queue::JobResult{.failure = "broken"}).outcome);
    EXPECT_THROW(queue::read_stored<queue::Ticket>(R"({"attempt": "1", "kind": "other", "job": {}})"),
                 std::runtime_error);
}

TEST(Codec, AStoredReportIsWrittenAgainByteForByte) {
    const std::string test =
        R"({"name":"secret/a/1","verdict":"RTE","cpu_seconds":0.001234,"wall_seconds":0.5,"memory_bytes":4096,)"
        R"("exit_code":null,"signal":"SIGSEGV","message":"m","score":2.5,)"
        R"("runs":[{"cpu_seconds":0.9},{"cpu_seconds":0.001234}],)"
        R"("excerpts":{"input":"i","expected":"e","output":"o","stderr":"s"},"hint":"h","team_message":"t",)"
        R"("ordinal":3})";
    const std::string graded =
        R"({"verdict":"RTE","score":2.5,"max_score":null,"groups":[{"name":"secret/a","verdict":null,)"
        R"("score":2.5,"max_score":10.0,"message":"g"}],"message":"why","problem":{"id":"p","digest":"d"},)"
        R"("submission":{"name":"a.cpp","language":"cpp","digest":"s"},"compile":{"ok":true,"cached":true,)"
        R"("wall_seconds":1.25,"log":"l","toolchain":"g++"},"limits":{"time_seconds":1.0,"memory_bytes":1,)"
        R"("output_bytes":2,"code_bytes":3},"tests_total":7,"tests":[)" +
        test + R"(],"isolation":["seccomp"],"flags":[{"code":"c","message":"f"}],"team_tests":[)" + test +
        R"(],"worker":"w"})";
    for (const std::string& stored :
         {graded, std::string(R"({"verdict":"AC","message":"the jury's reason"})"),
          std::string(R"({"message":"broken","tests":null,"verdict":"JE","worker":""})")}) {
        EXPECT_EQ(queue::stored_text(queue::read_stored<JudgingReport>(stored)), stored);
    }
    EXPECT_EQ(queue::read_stored<JudgingReport>(graded).graded.tests.at(0).signal, SIGSEGV);
}

TEST(Codec, OnlyAVerdictMakesAReportDependOnTheClock) {
    const auto depends = [](const std::string& fields) {
        return queue::read_stored<JudgingReport>(R"({"compile": {}, )" + fields + "}").depends_on_clock();
    };
    EXPECT_TRUE(depends(R"("verdict": "CE")"));
    EXPECT_TRUE(depends(R"("verdict": "AC", "tests": [{"verdict": "TLE"}])"));
    EXPECT_FALSE(depends(R"("verdict": "WA", "tests": [{"verdict": "WA", "excerpts": {"output": "TLE"}}])"));
}

}  // namespace
}  // namespace judge::test
