#include <deque>

#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

class SharedCache : public Session {
protected:
    SharedCache() { use_own_cache(); }

    bool was_cached() const { return grade({"sum", "right.cpp"}, 0)["compile"]["cached"]; }
};

TEST_F(SharedCache, TheBuildIsReusedButTheTestsRunAfresh) {
    EXPECT_FALSE(was_cached());
    scratch.write("sum/data/secret/2.ans", "1\n");
    const Json report = grade({"sum", "right.cpp"}, 1);
    EXPECT_EQ(report["compile"]["cached"], true);
    EXPECT_EQ(report["verdict"], "WA");
}

TEST_F(SharedCache, ProcessesThatStartTogetherCompileOnce) {
    std::deque<Command> judges;
    for (int count = 0; count < 4; ++count) {
        judges.emplace_back(judge_words({"grade", "sum", "right.cpp", "--json"}), options);
    }
    int compiled = 0;
    for (Command& judge : judges) {
        const Json report = valid_report(judge.wait().out, "grade");
        EXPECT_EQ(report["verdict"], "AC");
        compiled += report["compile"]["cached"] == false ? 1 : 0;
    }
    EXPECT_EQ(compiled, 1);
    EXPECT_THAT(sorted_entries(scratch / "cache/scratch"), IsEmpty());
}

TEST_F(SharedCache, ACapTooSmallForOneBuildStillGradesAndKeepsNothing) {
    options.environment["JUDGE_CACHE_MIB"] = "0";
    EXPECT_FALSE(was_cached());
    EXPECT_THAT(sorted_entries(scratch / "cache/entries"), IsEmpty());
}

TEST_F(SharedCache, ATruncatedProgramIsRebuiltAndNotBlamedOnTheContestant) {
    EXPECT_FALSE(was_cached());
    const fs::path program = sorted_entries(scratch / "cache/entries").at(0) / "run/.program";
    write_file(program, read_file(program, kibibytes(4)), executable_mode);
    EXPECT_FALSE(was_cached());
    EXPECT_TRUE(was_cached());
}

TEST_F(SharedCache, LivesUnderXdgCacheHomeOrElseHome) {
    options.environment = {
        {"JUDGE_CACHE_DIR", ""}, {"XDG_CACHE_HOME", scratch / "xdg"}, {"HOME", scratch / "home"}};
    was_cached();
    EXPECT_TRUE(fs::exists(scratch / "xdg/judge/entries"));
    EXPECT_FALSE(fs::exists(scratch / "home"));
    options.environment["XDG_CACHE_HOME"] = "";
    was_cached();
    EXPECT_TRUE(fs::exists(scratch / "home/.cache/judge/entries"));
}

}  // namespace
}  // namespace judge::test
