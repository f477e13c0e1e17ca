#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

// These speak testlib's protocol without its header, which takes seconds to compile.
constexpr const char* testlib_checker = R"(#include "reading.h"
int main(int, char** argv) {
    const long output = number_in(argv[2]), answer = number_in(argv[3]);
    std::fputs(output == answer ? "ok" : "wrong answer they differ", stderr);
    return answer == 13 ? 3 : output == answer ? 0 : 1;
})";
constexpr const char* testlib_interactor = R"(#include <cstdio>
int main(int, char** argv) {
    long a, b, sum;
    std::fscanf(std::fopen(argv[1], "r"), "%ld %ld", &a, &b);
    std::printf("%ld %ld\n", a, b), std::fflush(stdout);
    if (std::scanf("%ld", &sum) != 1) return 2;
    std::fprintf(std::fopen(argv[2], "w"), "%ld\n", -sum);
})";
constexpr const char* polygon_manifest = R"(<?xml version="1.0" encoding="utf-8"?>
<problem short-name="sum"><names><name language="english" value="A &amp; B"/></names>
<judging input-file="" output-file=""><testset name="tests">
  <time-limit>1500</time-limit><memory-limit>268435456</memory-limit><test-count>3</test-count>
  <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
  <tests><test method="manual" sample="true"/><test method="generated" cmd="gen 10 20"/><test method="generated" cmd="gen 4 5"/></tests>
</testset></judging>
<files><resources><file path="files/reading.h"/></resources>
  <executables><executable><source path="files/gen.cpp"/></executable></executables></files>
<assets><checker type="testlib"><source path="check.cpp"/></checker>
  <validators><validator><source path="files/val.cpp"/></validator></validators>
  <solutions><solution tag="main"><source path="solutions/right.cpp"/></solution>
    <solution tag="wrong-answer"><source path="solutions/wrong.cpp"/></solution></solutions></assets></problem>)";

class Polygon : public PackageSession {
protected:
    Polygon() {
        put({{"problem.xml", polygon_manifest},
             {"tests/01", "1 2\r\n"},
             {"check.cpp", testlib_checker},
             {"files/reading.h",
              "#include <cstdio>\nlong number_in(char* f) { long n = 0; std::fscanf(std::fopen(f, \"r\"), "
              "\"%ld\", &n); return n; }"},
             {"files/gen.cpp",
              "#include <cstdio>\nint main(int, char** v) { std::printf(\"%s %s\\n\", v[1], v[2]); }"},
             {"files/val.cpp",
              "#include <cstdio>\nint main() { long a; return std::scanf(\"%ld\", &a) == 1 ? 0 : 3; }"},
             {"files/interactor.cpp", testlib_interactor},
             {"solutions/right.cpp", std::string(sum_solution)},
             {"solutions/wrong.cpp", read_file(scratch / "wrong.cpp")}});
    }

    void change(const Files& replacements) const {
        put({{"problem.xml", replace_each(polygon_manifest, replacements)}});
    }
};

TEST_F(Polygon, MissingTestsAreGeneratedAndChecked) {
    const Json report = grade({"./p", "wrong.cpp"}, 1);
    EXPECT_EQ(report.at("message"), "secret/02: wrong answer they differ");
    EXPECT_EQ(report.at("limits").at("time_seconds"), 1.5);
    EXPECT_EQ(column(verify(0).at("submissions"), "verdict"), Json({"AC", "WA"}));
    change({{"gen 4 5", "gen 6 7"}});
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "JE: AC AC JE");
}

TEST_F(Polygon, TheInteractorsFileIsWhatIsCheckedAlsoAfterAnExport) {
    change(
        {{"<validators>", R"(<interactor><source path="files/interactor.cpp"/></interactor><validators>)"}});
    json({"export", "./p", "--output", "icpc"}, 0, "export");
    for (const char* problem : {"./p", "./icpc"}) {
        EXPECT_EQ(outcome({problem, "wrong.cpp", "--all"}), "WA: AC WA AC");
        verify(0, problem);
    }
}

TEST_F(Polygon, GroupsHavePointsAndDependencies) {
    const Files groups{{"sample=\"true\"", R"(sample="true" group="0")"},
                       {"cmd=\"gen 10 20\"", R"(cmd="gen 10 20" group="1" points="40")"},
                       {"cmd=\"gen 4 5\"", R"(cmd="gen 4 5" group="2" points="60")"}};
    change(groups);
    EXPECT_EQ(outcome({"./p", "wrong.cpp"}), "WA 60.0: AC WA AC");
    Files dependent = groups;
    dependent["</tests>"] = R"(</tests><groups><group name="2" points-policy="complete-group">
        <dependencies><dependency group="1"/></dependencies></group></groups>)";
    change(dependent);
    EXPECT_EQ(outcome({"./p", "wrong.cpp"}), "WA 0.0: AC WA");
}

TEST_F(Polygon, ACheckersPointsCountUpToTheTests) {
    put({{"check.cpp", R"cpp(#include <cstdio>
                             int main() {
                                 std::fputs("partially correct (10) ", stderr);
                                 return 10;
                             }  // as quitf(_pc(10), "") does)cpp"}});
    change({{"method=", R"(points="20" method=)"}});
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "AC 30.0: AC AC AC");
    change({{"method=", R"(points="5" method=)"}});
    EXPECT_THAT(outcome({"./p", "right.cpp"}), StartsWith("JE:"));
}

TEST_F(Polygon, TheCheckerIsToldItsGroupUnlessItsTestlibWouldFail) {
    change({{"gen 4 5\"", R"(gen 4 5" group="hard")"}});
    put({{"check.cpp",
          "#include <cstring>\nint main(int n, char** v) { return std::strcmp(v[4], \"--testset\") || "
          "std::strcmp(v[5], \"tests\") ? 3 : n == 8 && !std::strcmp(v[7], \"hard\"); }"}});
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "WA: AC AC WA");
    EXPECT_EQ(json({"export", "./p", "--output", "icpc"}, 2, "error").at("error").at("code"),
              "cannot-export");
    put({{"check.cpp",
          "// Program must be run with the following arguments\n"
          "int main(int n, char**) { return n == 4 ? 0 : 3; }"}});
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "AC: AC AC AC");
}

TEST_F(Polygon, AnInteractorWithoutTestlibIsToldItsTestset) {
    change(
        {{"<validators>", R"(<interactor><source path="files/interactor.cpp"/></interactor><validators>)"}});
    put({{"tests/01.a", "4"},
         {"files/interactor.cpp",
          "#include <cstdio>\nint main(int n, char** v) { std::puts(\"1 2\"); "
          "std::fprintf(std::fopen(v[2], \"w\"), \"%d\", n); }"}});
    EXPECT_EQ(outcome({"./p", "right.cpp", "--samples"}), "WA: WA");
    put({{"tests/01.a", "6"}});
    EXPECT_EQ(outcome({"./p", "right.cpp", "--samples"}), "AC: AC");
}

TEST_F(Polygon, ANoteForAScorerPassesAndQuotedOutputGivesNoPoints) {
    put({{"check.cpp",
          "#include <cstdio>\nint main() { std::fputs(\"points points_info=a,1 fine\", stderr); return 7; "
          "}"}});
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "AC: AC AC AC");
    change({{"method=", R"(points="20" method=)"}});
    put({{"check.cpp",
          "#include <cstdio>\nint main() { std::fputs(\"wrong answer found\\npartially correct (257)\", "
          "stderr); return 1; }"}});
    EXPECT_EQ(outcome({"./p", "right.cpp"}), "WA 0.0: WA WA WA");
}

TEST_F(Polygon, AProgramReadsAndWritesTheNamedFiles) {
    change({{R"(input-file="" output-file="")", R"(input-file="in.txt" output-file="out.txt")"}});
    put({{"solutions/right.cpp",
          replace_all(
              sum_solution, "long a, b;",
              R"(long a, b; std::freopen("in.txt", "r", stdin); std::freopen("out.txt", "w", stdout);)")}});
    EXPECT_EQ(outcome({"./p", "p/solutions/right.cpp"}), "AC: AC AC AC");
    EXPECT_THAT(grade({"./p", "right.cpp"}, 1).at("message").get<std::string>(), HasSubstr("out.txt"));
}

TEST_F(Polygon, AMistakeIsRefusedWithItsLine) {
    for (const auto& [from, to, line] : {std::tuple{"1500", "1,5", 4},
                                         {"tests/%02d<", "tests/%n<", 5},
                                         {"gen 4 5", "other 4", 6},
                                         {"\"check.cpp", "\"../right.cpp", 10},
                                         {"</names>", "</name>", 2}}) {
        change({{from, to}});
        EXPECT_EQ(json({"show", "./p"}, 2, "error").at("error").at("line"), line) << to;
    }
}

}  // namespace
}  // namespace judge::test
