#include <fmt/format.h>

#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

// It passes the test's word to the first process, its reply to the second if there is one, and wants the word
// back. WRITES says which of each pair it writes. Some words make it misbehave.
constexpr const char* passing_manager = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int count, char** v) {
    char word[99], reply[99] = "";
    scanf("%s", word), strcpy(reply, word);
    if (!strcmp(word, "bug")) abort();
    for (int i = 1; i < count; i += 2) {
        FILE *from = fopen(v[i + 1 - WRITES], "r"), *to = fopen(v[i + WRITES], "w");
        fprintf(to, "%s\n", reply), fflush(to);
        if (!strcmp(word, "close")) fclose(to);
        for (int n = 0; !strcmp(word, "flood") && n < 3000000; ++n) fputc('x', to);
        if (fscanf(from, "%s", reply) != 1 && strcmp(word, "quit")) abort();
        if (!strcmp(word, "quit")) return puts("0") < 0;
    }
    puts(strcmp(word, reply) ? "0" : strcmp(word, "half") ? "1" : "0.5");
})";
constexpr const char* passing_stub = R"(#include <stdio.h>
#include <stdlib.h>
void talk(FILE*, FILE*, int);
int main(int count, char** v) {
    FILE *from = fopen(v[2 - WRITES], "r"), *to = fopen(v[1 + WRITES], "w");
    talk(from, to, count > 3 ? atoi(v[3]) : 0);
})";
// It repeats the word, after doing what the word says.
constexpr const char* obedient_talker = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
void talk(FILE* from, FILE* to, int index) {
    char word[99];
    if (fscanf(from, "%s", word) != 1) abort();
    if (to != stdout) puts("only for debugging");
    if (!strcmp(word, "crash") || (!strcmp(word, "second") && index == 1)) abort();
    if (!strcmp(word, "quit")) return;
    if (!strcmp(word, "hang")) pause();
    if (!strcmp(word, "close")) while (fgetc(from) != EOF) {}
    if (!strcmp(word, "slow")) while (clock() < CLOCKS_PER_SEC / 8) {}
    if (!strcmp(word, "note") && (index == 0 ? !fopen("note", "w") : !!fopen("note", "r"))) abort();
    fprintf(to, "%s\n", strcmp(word, "wrong") ? word : "other");
})";

class Communication : public PackageSession {
protected:
    Communication() { scratch.write("talker.c", obedient_talker); }

    void put_task(int writes, const std::string& settings, std::string_view words) const {
        const auto directed = [&](const char* source) {
            return replace_all(source, "WRITES", std::to_string(writes));
        };
        const Words tests = split(words, " ");
        put({{"task.yaml", fmt::format("name: talk\ntitle: Talk\ntime_limit: 0.2\nmemory_limit: 64\nn_input: "
                                       "{}\ntotal_value: {}\n{}",
                                       tests.size(), tests.size(), settings)},
             {"check/manager.c", directed(passing_manager)},
             {"sol/stub.c", directed(passing_stub)}});
        for (std::size_t index = 0; index < tests.size(); ++index) {
            put({{fmt::format("input/input{}.txt", index), tests[index] + "\n"}});
        }
    }
};

TEST_F(Communication, WhoeverFailsFirstIsToBlame) {
    put_task(1, "", "hi half wrong crash quit hang close flood");
    EXPECT_EQ(outcome({"./p", "talker.c"}), "WA 3.5: AC AC WA RTE WA TLE AC AC");
    put_task(1, "", "bug");
    EXPECT_THAT(grade({"./p", "talker.c"}, 3).at("message").get<std::string>(),
                HasSubstr("the manager was killed by SIGABRT"));
}

TEST_F(Communication, OlderManagersUseTheFifosTheOtherWayRound) {
    put_task(0, "", "hi wrong crash close flood");
    EXPECT_EQ(outcome({"./p", "talker.c"}), "WA 3.0: AC WA RTE AC AC");
}

TEST_F(Communication, ProcessesShareTheTimeLimitAndNothingElse) {
    put_task(1, "num_processes: 2\n", "hi second slow note");
    EXPECT_EQ(outcome({"./p", "talker.c"}), "RTE 2.0: AC RTE TLE AC");
    const CommandResult refusal = run_judge({"export", "./p", "--output", "out"}, options);
    EXPECT_THAT(refusal.err, HasSubstr("a communication task's manager"));
}

TEST_F(Communication, ATpsCheckerComparesWhatTheManagerPrintsWithTheModelSolutions) {
    const auto multiplying_by = [](int factor) {
        return fmt::format(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * {}); }}\n",
            factor);
    };
    put({{"problem.json", R"({"name": "twice", "type": "Communication", "time_limit": 1, "memory_limit": 64,
                              "has_grader": false, "has_checker": true, "user_io": "std_io"})"},
         {"subtasks.json", R"({"subtasks": {"full": {"index": 0, "score": 100}}})"},
         {"solutions.json", R"({"model.c": {"verdict": "model_solution"}})"},
         {"solution/model.c", multiplying_by(2)},
         {"gen/data", "@subtask full\nmanual 1.in\n"},
         {"gen/manual/1.in", "21\n"},
         {"grader/manager.cpp", R"(#include <stdio.h>
             int main(int, char** v) { int n; scanf("%d", &n); FILE* to = fopen(v[2], "w"); FILE* from = fopen(v[1], "r");
                 fprintf(to, "%d\n", n); fflush(to); fscanf(from, "%d", &n); printf("%d\n", n); })"},
         {"checker/checker.cpp", R"(#include <stdio.h>
             int in(char* f) { int n = 0; fscanf(fopen(f, "r"), "%d", &n); return n; }
             int main(int, char** v) { puts(in(v[2]) == in(v[3]) ? "1" : "0"); })"}});
    scratch.write("twice.c", multiplying_by(2));
    scratch.write("thrice.c", multiplying_by(3));
    EXPECT_EQ(outcome({"./p", "twice.c"}), "AC 100.0: AC");
    EXPECT_EQ(outcome({"./p", "thrice.c"}), "WA 0.0: WA");
}

TEST_F(Communication, ASolutionMayTalkOnItsStandardStreams) {
    put_task(1, "user_io: std_io\n", "hi wrong crash quit close flood");
    put({{"sol/stub.c",
          "#include <stdio.h>\nvoid talk(FILE*, FILE*, int);\nint main() { talk(stdin, stdout, 0); }\n"}});
    EXPECT_EQ(outcome({"./p", "talker.c"}), "WA 3.0: AC WA RTE WA AC AC");
}

}  // namespace
}  // namespace judge::test
