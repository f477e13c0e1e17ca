#include "judge/grading/check/transcript.hpp"

#include <rapidcheck/gtest.h>

#include "judge/model/disclosure.hpp"
#include "judge/model/judging_report.hpp"
#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

using sandbox::Speaker;

// Asks for the double of each number from 1 to the one in its input. With 0 it sends a random number, and
// with a negative one it asks for a second pass.
constexpr const char* doubling_interactor = R"(#include <cstdio>
#include <cstdlib>
#include <ctime>
int main(int, char** argv) {
    long count, reply;
    std::fscanf(std::fopen(argv[1], "r"), "%ld", &count);
    if (count == 0) { timespec now; clock_gettime(CLOCK_REALTIME, &now); return std::printf("%ld\n", now.tv_nsec), 42; }
    for (long number = 1; number <= std::labs(count); ++number) {
        std::printf("%ld\n", number), std::fflush(stdout);
        if (std::scanf("%ld", &reply) != 1 || reply != 2 * number) return std::printf("it was %ld\n", 2 * number), 43;
    }
    std::puts("0");
    char path[99];
    std::sprintf(path, "%snextpass.in", argv[3]);
    if (count < 0) std::fputs("1\n", std::fopen(path, "w"));
    return 42;
})";

// Goes wrong at FAULT.
std::string doubler(std::string_view fault) {
    return "#include <cstdio>\nint main() { for (int n; std::scanf(\"%d\", &n) == 1 && n > 0;) { " +
           std::string(fault) + " std::printf(\"%d\\n\", 2 * n), std::fflush(stdout); } }\n";
}

class Transcripts : public PackageSession {
protected:
    Transcripts() {
        put({{"problem.yaml",
              "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 1}\n"},
             {"output_validator/interact.cpp", doubling_interactor},
             {"submissions/accepted/a.cpp", doubler("")}});
        put_orders({{"sample/1", "2"}, {"secret/1", "1000"}});
    }

    std::string transcript_with(std::string_view fault, const char* verdict) const {
        const Json tests = grade({"./p", scratch.write("a.cpp", doubler(fault))}, 1).at("tests");
        EXPECT_EQ(tests.back().at("verdict"), verdict);
        return tests.back().at("excerpts").value("transcript", "none");
    }

    // "error 2: …", or nothing.
    std::string fault_of(const std::string& interaction) const {
        put({{"data/sample/1.interaction", interaction}});
        const Json report = valid_report(run_judge({"verify", "./p", "--json"}, options).out, "verify");
        for (const Json& found : report.at("diagnostics")) {
            if (contains(found.at("code").get<std::string>(), "interaction")) {
                return found.at("severity").get<std::string>() + " " + found.at("line").dump() + ": " +
                       found.at("message").get<std::string>();
            }
        }
        return "";
    }
};

TEST_F(Transcripts, AFailedTestShowsBothSides) {
    EXPECT_EQ(transcript_with("n += n == 2;", "WA"), "<1\n>2\n<2\n>6\n<it was 4\n");
    EXPECT_THAT(text({"grade", "./p", "a.cpp"}, 1), HasSubstr("  <2\n  >6\n"));
    EXPECT_THAT(transcript_with("n += n == 900;", "WA"),
                testing::AllOf(testing::StartsWith("<1\n>2\n"), HasSubstr("<8\n… 1761 lines left out\n"),
                               testing::EndsWith("<900\n>1802\n<it was 1800\n")));
    EXPECT_THAT(transcript_with("if (n == 2) return 3;", "RTE"), testing::StartsWith("<1\n>2\n<2\n"));
    EXPECT_THAT(
        transcript_with(R"(std::printf("2"), std::fflush(stdout), std::scanf("%d", &n);)", "TLE"),
        testing::AllOf(testing::StartsWith("<1\n"), HasSubstr("did not end this line with a newline: 2\n")));
    EXPECT_LT(transcript_with(R"(for (;;) std::printf("%999d\n", 1);)", "WA").size(), 9000);
}

TEST_F(Transcripts, VerifyReplaysASamplesDialogue) {
    EXPECT_EQ(fault_of("<1\n>2\n<2\n>4\n<0\n"), "");
    EXPECT_EQ(fault_of("\xEF\xBB\xBF< 1\r\n> 2\r\n\r\n<2 \r\n>4\r\n<0"), "");
    EXPECT_EQ(fault_of("<1\n>2\n<3\n>6\n<0\n"),
              "error 3: on sample/1, the interactor says \"2\" where the file has \"3\"");
    EXPECT_THAT(fault_of("<1\n>3\n<it was 2\n"),
                HasSubstr("error 3: on sample/1, the interactor does not accept"));
    EXPECT_THAT(fault_of("<1\n<2\n>2\n>4\n<0\n"), HasSubstr("error 2: on sample/1, the interactor waits"));
    EXPECT_THAT(fault_of("<1\n>2\n<2\n>4\n"), HasSubstr("also says \"0\""));
    EXPECT_EQ(fault_of("<1\n2\n"), "error 2: this line does not say who speaks");
    put_orders({{"sample/1", "0"}});
    EXPECT_THAT(fault_of("<-5\n"), testing::StartsWith("warning 1"));
}

TEST_F(Transcripts, VerifyReplaysEachPass) {
    put({{"problem.yaml",
          "problem_format_version: 2025-09\ntype: [interactive, multi-pass]\nlimits: {time_limit: 1}\n"}});
    put_orders({{"sample/1", "-1"}});
    EXPECT_EQ(fault_of("<1\n>2\n<0\n---\n<1\n>2\n<0\n"), "");
    EXPECT_THAT(fault_of("<1\n>2\n<0\n"), HasSubstr("asks for another pass"));
}

TEST(TeamTranscript, EndsWithTheSolutionsLastLineAndNeedsFullFeedback) {
    Problem problem;
    problem.interactive = true;
    const auto seen = [&](const char* name, const char* transcript) {
        const TestResult result{
            .name = name,
            .verdict = Verdict::wrong_answer,
            .excerpts =
                Excerpts{.input = "", .expected = "", .output = "", .errors = "", .transcript = transcript}};
        const TeamView view = team_view_of(problem, {.name = name}, result).value_or(TeamView{});
        return as_team_sees(result, view).excerpts.value_or(Excerpts{}).transcript;
    };
    EXPECT_EQ(seen("sample/1", "<1\n>3\n<it was 2\n"), "<1\n>3\n");
    EXPECT_EQ(seen("sample/1", ">3\n<it was 2\n"), ">3\n");
    EXPECT_EQ(seen("sample/1", "<1\n<it was 2\n"), "");
    EXPECT_EQ(seen("secret/1", "<1\n>3\n"), "");
    problem.most_passes = 2;
    EXPECT_EQ(seen("sample/1", "<1\n>3\n"), "");
}

RC_GTEST_PROP(TranscriptText, IsBoundedAndDoesNotDependOnThePieces, ()) {
    const auto said = *rc::gen::container<std::string>(rc::gen::element('a', '>', '\n', '\r'));
    const grading::TranscriptBounds bounds{.first_lines = 2, .last_lines = 2, .line = Bytes{3}};
    grading::Transcript whole(bounds);
    grading::Transcript bytes(bounds);
    whole.add(Speaker::partner, said);
    for (const char& byte : said) {
        bytes.add(Speaker::partner, {&byte, 1});
    }
    RC_ASSERT(whole.text() == bytes.text());
    RC_ASSERT(whole.text().size() < 100U);
    RC_ASSERT(!contains(whole.text(), "\n>") && !contains(whole.text(), "\r"));
}

}  // namespace
}  // namespace judge::test
