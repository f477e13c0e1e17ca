#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

using Check = Session;

TEST_F(Check, GivesTheCheckersVerdictAndItsExitCode) {
    scratch.write("answer", "1.0\n");
    scratch.write("output", "1.0000001\n");
    EXPECT_EQ(text({"check", "tokens", "answer", "output", "float_tolerance", "1e-6"}, 0), "AC\n");
    EXPECT_THAT(text({"check", "exact", "answer", "output"}, 1), StartsWith("WA: line 1"));
    EXPECT_EQ(json({"check", "tokens", "answer", "output"}, 1, "check")["verdict"], "WA");
    EXPECT_EQ(json({"check", "count", "answer", "output"}, 3, "check")["verdict"], "JE");
    EXPECT_EQ(json({"check", "tokens", "answer", "output", "float_tolerance", "-1"}, 3, "check")["verdict"],
              "JE");
}

TEST_F(Check, ReadsStdinFromWhereItStands) {
    scratch.write("answer", "second\n");
    options.input = "first\nsecond\n";
    Words words = judge_words({"check", "exact", "answer", "-"});
    words.insert(words.begin(), {"sh", "-c", R"(read -r skipped && exec "$@")", "sh"});
    EXPECT_EQ(Command(words, options).wait().out, "AC\n");
}

}  // namespace
}  // namespace judge::test
