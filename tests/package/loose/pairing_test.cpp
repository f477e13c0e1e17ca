#include "judge/package/loose/pairing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <random>

#include "judge/base/text/text.hpp"
#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

package::Pairing pairing_of(std::string_view paths) {
    return package::pair_tests(split(paths, " "), [](const std::string& path) { return path == "main"; });
}

// "name=input>answer"
std::string pairs_of(std::string_view paths) {
    Words pairs;
    for (const package::PairedFiles& test : pairing_of(paths).tests) {
        pairs.push_back(fmt::format("{}={}>{}", test.name, test.input, fmt::join(test.answers, "|")));
    }
    return fmt::to_string(fmt::join(pairs, " "));
}

TEST(Pairing, EveryUsualLayoutGoesByOneRule) {
    for (const Words& row : std::vector<Words>{{"sample-1", "test/sample-1.in", "test/sample-1.out"},
                                               {"1", "1.in", "1.ans"},
                                               {"1", "I.1", "O.1"},
                                               {"00", "input/input00.txt", "output/output00.txt"},
                                               {"a", "in/a.txt", "out/a.txt"},
                                               {"ans_zero", "in/ans_zero.txt", "out/ans_zero.txt"},
                                               {"x.1a", "x.in.1a", "x.out.1a"},
                                               {"x.dummy.1", "x.dummy.in.1", "x.dummy.out.1"},
                                               {"x.01p-124", "x.01p-124.in", "x.01p-124.sol"},
                                               {"1", "input1.txt", "output1.txt"},
                                               {"01", "01", "01.a"},
                                               {"1", "1.inp", "1.out"},
                                               {"TASK", "01/TASK.INP", "01/task.out"},
                                               {"a", "a.in", "a.out"},
                                               {"i", "i.in", "i.out"},
                                               {"fill-in", "fill-in.in", "fill-in.out"},
                                               {"1", "1.in.txt", "1.out"},
                                               {"1", "1.txt", "1_out.txt"},
                                               {"input", "input.txt", "expected.txt"},
                                               {"sample2", "sampleInput2.txt", "sampleOutput2.txt"},
                                               {"1", "1.dat", "1.ans"},
                                               {"1", "in1", "out1"}}) {
        EXPECT_EQ(pairs_of(row[1] + " README.md notes.txt main main.cpp " + row[2]),
                  fmt::format("{}={}>{}", row[0], row[1], row[2]));
    }
}

TEST(Pairing, NamesKeepTheFoldersThatTellTestsApart) {
    EXPECT_EQ(pairs_of("t/01/T.INP t/01/T.OUT t/02/T.INP t/02/T.OUT"),
              "01/T=t/01/T.INP>t/01/T.OUT 02/T=t/02/T.INP>t/02/T.OUT");
    EXPECT_EQ(pairs_of("1.in 1.out in1 out1"), "1.in=1.in>1.out in1=in1>out1");
    EXPECT_EQ(pairs_of("a.in a.out A.in A.out"), "A=A.in>A.out a=a.in>a.out");
}

TEST(Pairing, FilesWithoutAPartnerAreKeptAndOtherFilesAreNot) {
    EXPECT_EQ(pairs_of("01 01.a 02 3.in I.4 input.cpp notes-in-class.txt main main.out"),
              "01=01>01.a 02=02> 3=3.in> 4=I.4>");
    EXPECT_THAT(pairing_of("1.in 2.out out/3.txt output.png libm.a").lone_answers,
                ElementsAre("2.out", "out/3.txt"));
    EXPECT_EQ(pairs_of("1.in 1.out 1.ans"), "1=1.in>1.ans|1.out");
}

TEST(Pairing, NumbersGoByValueWhateverTheOrderOfTheFiles) {
    std::mt19937 random(1);
    Words names;
    Words paths;
    for (int group = 1; group <= 11; ++group) {
        for (const char* number : {"0", "2", "09", "10", "100", "123456789012345678901234"}) {
            names.push_back(fmt::format("a{}-{}", group, number));
            paths.insert(paths.end(), {names.back() + ".in", names.back() + ".out"});
        }
    }
    std::ranges::shuffle(paths, random);
    Words found;
    for (const package::PairedFiles& test : pairing_of(fmt::to_string(fmt::join(paths, " "))).tests) {
        found.push_back(test.name);
    }
    EXPECT_EQ(found, names);
}

TEST(Pairing, ABuildToolsTemplateIsNoInputUnlessItHasAnAnswer) {
    EXPECT_EQ(pairs_of("Makefile.in src/config.h.in requirements.in x.c.in x.c.out"), "x.c=x.c.in>x.c.out");
}

}  // namespace
}  // namespace judge::test
