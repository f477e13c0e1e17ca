#include "judge/authoring/explain/explain.hpp"
#include "judge/audit/audit.hpp"

#include <thread>

#include "judge/grading/grader.hpp"
#include "judge/package/reader.hpp"
#include "tests/cli/session.hpp"
#include "tests/support/test_machine.hpp"
#include "tests/support/watched_runner.hpp"

namespace judge::test {
namespace {

// One build serves all the faults: the input says which to commit.
constexpr std::string_view faulty_source = R"(#include <cassert>
#include <cstdio>
#include <ctime>
#include <stdexcept>
#include <unistd.h>
#include <vector>
int q[9];
int dive(int depth) { volatile char frame[999]; frame[0] = 1; return dive(depth + 1) + frame[0]; }
void show(int* cells, int count) { for (int i = 0; i < count; ++i) printf("%d", cells[i]); }
void escape(int n) { char text[99]; sprintf(text, "%d", n); throw std::logic_error(text); }
int main() {
    int fault, n, total = 2000000000, local[3] = {};
    scanf("%d %d", &fault, &n);
    std::vector<int> v(3);
    if (fault == 1) printf("%d", q[n]);
    if (fault == 2) total += n, printf("%d", total * 2);
    if (fault == 3) printf("%d", v[n]);
    if (fault == 4) throw std::runtime_error("no way");
    if (fault == 5) assert(n < 2);
    if (fault == 6) dive(n);
    if (fault == 7) printf("%d", 1 + 10 / n);
    if (fault == 8) show(local, n);
    if (fault == 9) try { escape(n); } catch (...) { char wide[999] = "no"; puts(wide); }
    if (fault == 10) return 3;
    if (fault == 11) sleep(n);
    if (fault == 12) while (clock() < n * 1000L) {}
    if (fault > 10) puts("ok");
}
)";

class Explaining : public Session {
protected:
    // Of a package whose only test has this input.
    Json explained(std::string_view input, Words more = {}) const {
        scratch.write("faulty.cpp", faulty_source);
        scratch.write("faults/problem.yaml", read_file(scratch / "sum/problem.yaml"));
        scratch.write("faults/data/secret/1.in", input);
        scratch.write("faults/data/secret/1.ans", "ok\n");
        more.insert(more.begin(), {"faults", "faulty.cpp", "--explain"});
        return grade(more, 1);
    }

    void expect_fault(std::string_view input, std::string_view verdict, int line,
                      const std::string& sentence) const {
        const Json report = explained(input);
        const Json& explanation = report["explanation"];
        EXPECT_EQ(report["verdict"], verdict) << input;
        EXPECT_THAT(explanation["message"].get<std::string>(), HasSubstr(sentence));
        EXPECT_EQ(explanation["line"], line > 0 ? Json(line) : Json()) << input;
        EXPECT_EQ(explanation["file"], line > 0 ? Json("faulty.cpp") : Json()) << input;
    }

    void make_sum_shrinkable() const {
        scratch.write("sum/submissions/accepted/right.cpp", sum_solution);
        scratch.write("sum/input_validators/check.cpp", R"(#include <cstdio>
int main() { long a, b; char c; return std::scanf("%ld %ld %c", &a, &b, &c) == 2 ? 42 : 43; })");
    }
};

TEST_F(Explaining, EachFaultGetsItsLineAndAPlainSentence) {
    expect_fault("1 9", "WA", 15, "index 9 is outside q[9]");
    expect_fault("2 1", "WA", 16, "signed overflow in total * 2: 2000000001 * 2 does not fit in int");
    expect_fault("3 3", "WA", 17, "index 3 is outside v, whose size is 3");
    expect_fault("4 0", "RTE", 18, "uncaught exception std::runtime_error: no way");
    expect_fault("5 2", "RTE", 19, "assert(n < 2) failed");
    expect_fault("6 0", "MLE", 8, "stack overflow in dive");
    expect_fault("7 0", "RTE", 21, "division by zero in 10 / n");
    expect_fault("8 4", "WA", 9, "a read past the end of local");
    expect_fault("9 0", "WA", 0, "the sanitizers find no undefined behaviour");
    expect_fault("10 0", "RTE", 0, "exited with code 3");
}

TEST_F(Explaining, TheSanitizersWorkWithEitherWayOfConfiningFiles) {
    for (const char* disabled : {"namespaces", "landlock"}) {
        options.environment["JUDGE_DISABLE"] = disabled;
        if (run_judge({"grade", "sum", "right.cpp"}, options).exit_code == 0) {
            expect_fault("8 4", "WA", 9, "a read past the end of local");
        }
    }
}

TEST_F(Explaining, SlownessIsToldFromWaitingAndMeasured) {
    const Json computing = explained("12 300", {"--time-limit", "0.15"})["explanation"];
    EXPECT_EQ(computing["cause"], "computing");
    EXPECT_THAT(computing["message"].get<std::string>(),
                testing::ContainsRegex(R"(ends after 0\.3. s, .* its answer is right)"));
    EXPECT_THAT(explained("12 99000", {"--time-limit", "0.05"})["explanation"]["message"].get<std::string>(),
                HasSubstr("still not ended after 0.2 s, 4.0 times the limit"));
    EXPECT_EQ(explained("11 99", {"--time-limit", "0.05"})["explanation"]["cause"], "waiting");
}

TEST_F(Explaining, AWrongAnswerIsShrunkAndKeepsItsVerdict) {
    make_sum_shrinkable();
    scratch.write("big.cpp", replace_all(sum_solution, "a + b", "a > 6 ? 1 : a + b"));
    const Json plain = grade({"sum", "big.cpp"}, 1);
    const Json report = grade({"sum", "big.cpp", "--explain"}, 1);
    EXPECT_FALSE(plain.contains("explanation"));
    EXPECT_EQ(report["message"], plain["message"]);
    const Json& explanation = report["explanation"];
    EXPECT_EQ(Json::array({explanation["test"], explanation["secret"], explanation["input"],
                           explanation["expected"], explanation["output"]}),
              Json::array({"secret/1", true, "7 0\n", "7\n", "1\n"}));
    EXPECT_THAT(text({"grade", "sum", "big.cpp", "--explain"}, 1),
                HasSubstr("Smallest failing input found\n  7 0\n"));
}

TEST_F(Explaining, OnlyAFailedTestIsExplainedOrMentionsTheFlag) {
    EXPECT_THAT(text({"grade", "sum", "wrong.cpp"}, 1), HasSubstr("--explain"));
    EXPECT_THAT(text({"grade", "sum", "wrong.cpp", "right.cpp"}, 1), HasSubstr("--explain"));
    EXPECT_THAT(text({"grade", "sum", "right.cpp"}, 0), testing::Not(HasSubstr("--explain")));
    EXPECT_EQ(grade({"sum", "right.cpp", "--explain"}, 0).at("explanation"), Json());
}

TEST_F(Explaining, TimeThatTheMachineTakesIsNotCounted) {
    TestMachine machine;
    const Problem problem = package::read_package(scratch / "sum");
    const Program program = program_of("int main() {\n    __builtin_abort();\n}\n");
    const GradeReport graded =
        grading::Grader(machine.context, audit::lookup_tables, problem, {}).grade(program, 1);
    authoring::explain(machine.context, problem, program,
                       graded);  // leaves the checked build in the cache

    const Seconds time{0.5};
    WatchedRunner busy(machine.pool, [&](const sandbox::RunRequest& request, const std::stop_token& stop) {
        std::this_thread::sleep_for(2 * time);
        return machine.pool.run(request, stop);
    });
    grading::JudgeContext context(busy, machine.cache, machine.progress, {});
    EXPECT_EQ(
        authoring::explain(context, problem, program, graded, time).value_or(authoring::Explanation{}).line,
        2);
}

TEST_F(Explaining, WithoutTimeItStillTellsWhatIsKnown) {
    TestMachine machine;
    const Problem problem = package::read_package(scratch / "sum");
    const Program program = program_of("int main() {}");
    const GradeReport graded =
        grading::Grader(machine.context, audit::lookup_tables, problem, {}).grade(program, 1);
    const authoring::Explanation explanation =
        authoring::explain(machine.context, problem, program, graded, Seconds(0))
            .value_or(authoring::Explanation{});
    EXPECT_THAT(explanation.message, HasSubstr("the time for explaining ran out"));
    EXPECT_EQ(explanation.input, "1 2\n");
    EXPECT_FALSE(explanation.is_secret);
    machine.stop.request_stop();
    EXPECT_THROW(authoring::explain(machine.context, problem, program, graded), Cancelled);
}

}  // namespace
}  // namespace judge::test
