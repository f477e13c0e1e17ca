#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

class Generate : public Session {
protected:
    Generate() {
        scratch.write("sum/submissions/accepted/a.cpp", sum_solution);
        scratch.write("sum/generators/numbers.h", "#define FORMAT \"%s %s\\n\"\n");
        scratch.write("sum/generators/pair.cpp", R"(#include <cstdio>
#include "numbers.h"
int main(int, char** argv) { std::printf(FORMAT, argv[1], argv[2]); })");
        plan("{sample/2: pair.cpp 3 4, secret/3: pair.cpp 5 6}");
    }

    void plan(const std::string& tests) const {
        scratch.write("sum/generators/plan.yaml", "answers: accepted/a.cpp\ntests: " + tests);
    }
};

TEST_F(Generate, PinsTestsThatThenGradeAndShowLikeWrittenOnes) {
    EXPECT_EQ(json({"grade", "sum", "right.cpp"}, 2, "error")["error"]["code"], "missing-hash");
    EXPECT_EQ(column(json({"generate", "sum"}, 0, "generate")["changes"], "change"), Json(Words(4, "added")));
    EXPECT_THAT(text({"generate", "sum"}, 0), StartsWith("Generated 4 files; all match"));
    EXPECT_EQ(grade({"sum", "right.cpp"}, 0)["message"], "passed 5 tests");
    EXPECT_EQ(column(json({"show", "sum"}, 0, "show")["samples"], "answer"), (Json{"3\n", "7\n"}));
}

TEST_F(Generate, AChangedPlanIsAJudgeErrorUntilItIsPinnedAgain) {
    text({"generate", "sum"}, 0);
    plan("{secret/3: pair.cpp 6 5}");
    EXPECT_THAT(grade({"sum", "right.cpp"}, 3)["message"].get<std::string>(), HasSubstr("judge generate"));
    const Json changes = json({"generate", "sum"}, 0, "generate")["changes"];
    EXPECT_EQ(column(changes, "file"), (Json{"secret/3.in", "sample/2.ans", "sample/2.in"}));
    EXPECT_EQ(column(changes, "change"), (Json{"changed", "removed", "removed"}));
    EXPECT_EQ(grade({"sum", "right.cpp"}, 0)["message"], "passed 4 tests");
}

TEST_F(Generate, AFailureKeepsTheOldHashes) {
    text({"generate", "sum"}, 0);
    const std::string hashes = read_file(scratch / "sum/generators/hashes.sha256");
    scratch.write("sum/generators/numbers.h", "#error broken\n");
    EXPECT_EQ(json({"generate", "sum"}, 3, "error")["error"]["code"], "package-program-failed");
    EXPECT_EQ(read_file(scratch / "sum/generators/hashes.sha256"), hashes);
}

}  // namespace
}  // namespace judge::test
