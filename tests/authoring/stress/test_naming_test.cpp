#include "judge/authoring/stress/test_naming.hpp"

#include <gtest/gtest.h>

#include <map>

#include "judge/base/text/text.hpp"

namespace judge::test {
namespace {

// Tests are written as "INPUT,ANSWER INPUT,ANSWER".
std::string name_after(const std::string& tests) {
    std::vector<authoring::TestPaths> existing;
    for (const std::string& test : split(tests, " ")) {
        std::vector<std::string> paths = split(test, ",");
        paths.resize(2);
        existing.push_back({.input = paths[0], .answer = paths[1]});
    }
    const authoring::TestPaths next = authoring::TestNaming(existing).next();
    return next.input.native() + "," + next.answer.native();
}

TEST(TestNaming, FollowsTheTestsThatAreThere) {
    const std::map<std::string, std::string> cases{
        {"", "stress-1.in,stress-1.out"},
        {"test/sample-1.in,test/sample-1.out", "test/sample-2.in,test/sample-2.out"},
        {"2.in,2.ans 10.in,10.ans", "11.in,11.ans"},
        {"I.1,O.1", "I.2,O.2"},
        {"input/input00.txt,output/output00.txt", "input/input01.txt,output/output01.txt"},
        {"in/small.txt,out/small.txt", "in/stress-1.txt,out/stress-1.txt"},
        {"in/stress-1.txt,out/stress-1.txt in/tiny.txt,out/tiny.txt", "in/stress-2.txt,out/stress-2.txt"},
        {"x.in.1a,x.out.1a x.in.1b,x.out.1b x.in.2a,x.out.2a", "x.in.3a,x.out.3a"},
        {"x.01-124.in,x.01-124.sol x.02-124.in,x.02-124.sol", "x.03-124.in,x.03-124.sol"},
        {"a1-1.in,a1-1.out a1-2.in,a1-2.out a2-1.in,a2-1.out", "a2-2.in,a2-2.out"},
        {"09,09.a", "10,10.a"},
        {"01/TASK.INP,01/TASK.OUT", "02/TASK.INP,02/TASK.OUT"},
        {"t1/a.in,t1/a.out t2/a.in,t2/a.out", "t3/a.in,t3/a.out"},
        {"abc300/small.in,abc300/small.out", "abc300/stress-1.in,abc300/stress-1.out"},
        {"input.txt,output.txt", "input1.txt,output1.txt"},
        {"123456789012345678901.in,123456789012345678901.out", "stress-1.in,stress-1.out"},
        {"tests/alone.in", "tests/stress-1.in,tests/stress-1.out"}};
    for (const auto& [tests, expected] : cases) {
        EXPECT_EQ(name_after(tests), expected) << tests;
    }
}

}  // namespace
}  // namespace judge::test
