#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

// Prints "A B" for the arguments A and B, or does what its first argument says.
constexpr const char* rules_generator = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "pair.h"
int main(int count, char** words) {
    if (!strcmp(words[1], "files")) {
        fputs("5 6\n", fopen("testcase.in", "w"));
        fputs(words[2], fopen("testcase.ans", "w"));
        puts("passed over");
    } else if (!strcmp(words[1], "write")) {
        fputs("", fopen(words[2], "w"));
        puts("1 1");
    } else if (!strcmp(words[1], "eighth")) {
        printf(PAIR, "0", atol(words[2]) % 8 ? "x" : "8");
        return atol(words[2]) % 8;
    } else if (!strcmp(words[1], "clock")) {
        printf("%ld 1\n", (long)time(0));
    } else {
        printf(PAIR, words[1], words[2]);
    }
})";

class FollowedRules : public PackageSession {
protected:
    FollowedRules() {
        put({{"problem.yaml", new_format},
             {"generators/src/gen.c", rules_generator},
             {"generators/lib/pair.h", R"(#define PAIR "%s %s\n")"},
             {"generators/zero.c", "#include <stdio.h>\nint main() { puts(\"0\"); }"},
             {"input_validators/v.c",
              "#include <stdio.h>\nint main() { long a, b; return scanf(\"%ld %ld\", &a, &b) == 2 ? 42 : 43; "
              "}"},
             {"submissions/accepted/a.cpp", std::string(sum_solution)}});
    }

    void put_rules(const std::string& data) const {
        put({{"generators/generators.yaml", "generators: {gen: [src/gen.c, lib/pair.h]}\ndata:\n" + data}});
    }

    // The codes of verify's errors and warnings, and their messages.
    std::string findings(int exit_code) const { return verify(exit_code).dump(); }
};

TEST_F(FollowedRules, TestsComeFromCommandsFilesAndTextAndAreExported) {
    put_rules(R"(
  sample: {data: {one: {in: 1 2, in.statement: one and two}}}
  secret:
    data:
      - first:
          data:
            - printed: gen 10 20
            - written: gen files +11
            - retried: {generate: 'gen eighth {seed}', retries: 8}
            - zero: {generate: gen 3 -3, solution: /generators/zero.c}
      - again: {include: [first, one]}
)");
    json({"export", "./p", "--output", "out"}, 0, "export");
    for (const std::string group : {"out/data/secret/1-first/", "out/data/secret/2-again/"}) {
        std::string data;
        for (const std::string test : {"1-printed", "2-written", "3-retried", "4-zero"}) {
            data +=
                read_file(scratch / (group + test + ".in")) + read_file(scratch / (group + test + ".ans"));
        }
        EXPECT_EQ(data, "10 20\n30\n5 6\n+110 8\n8\n3 -3\n0\n") << group;
    }
    EXPECT_EQ(read_file(scratch / "out/data/sample/one.in.statement"), "one and two\n");
    EXPECT_EQ(outcome({"./p", "wrong.cpp"}), "WA: AC WA");
    EXPECT_FALSE(fs::exists(scratch / "p/data"));
}

TEST_F(FollowedRules, VerifyComparesWithDataAndTriesPatternsAndInvalidCases) {
    put_rules(R"(
  invalid_input: {data: {word: gen a b, fine: gen 1 1}}
  invalid_output: {data: {right: {generate: gen 2 2, out: '4'}}}
  secret:
    data:
      same: {generate: gen 1 2, match: {in: '^1 \d$', ans: ['3', '[4-9]']}}
      stale: gen 3 4
      clock: gen clock
)");
    put({{"data/secret/same.in", "1 2\r\n"},
         {"data/secret/same.ans", "3\n"},
         {"data/secret/stale.in", "3 5\n"},
         {"data/secret/stale.ans", "8\n"}});
    const std::string found = findings(1);
    for (const char* message :
         {"than the rules give for secret/stale.in\"", "made secret/clock.in differently",
          "secret/same.ans has nothing that matches [4-9]", "accepts invalid_input/fine",
          "accepts invalid_output/right"}) {
        EXPECT_THAT(found, HasSubstr(message));
    }
    EXPECT_THAT(found,
                Not(testing::AnyOf(HasSubstr("invalid_input/word"), HasSubstr("same.in has nothing"))));
    EXPECT_EQ(column(json({"generate", "./p"}, 0, "generate").at("changes"), "file"),
              Json({"secret/stale.in"}));
}

TEST_F(FollowedRules, SeededCommandsServeStressAndWhatItFindsIsATest) {
    put_rules("  secret: {data: {a: 'gen 10 {seed}'}}");
    text({"stress", "./p", "wrong.cpp", "--seed", "1", "--save"}, 1);
    EXPECT_EQ(outcome({"./p", "wrong.cpp", "--all"}), "WA: WA WA");
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "AC: AC AC");
}

TEST_F(FollowedRules, AGeneratorThatFailsOrHidesASampleIsNamed) {
    put_rules("  sample: {data: {a: gen write testcase.in.statement}}\n  secret: {data: {b: gen 1 2}}");
    EXPECT_THAT(run_judge({"generate", "./p"}, options).err,
                HasSubstr("making sample/a.in, this program wrote testcase.in.statement"));
    put_rules("  secret: {data: {b: gen eighth 3}}");
    EXPECT_THAT(run_judge({"generate", "./p"}, options).err,
                HasSubstr("making secret/b.in, this program exited with code 3"));
}

}  // namespace
}  // namespace judge::test
