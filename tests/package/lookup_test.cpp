#include "judge/package/reader.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

TEST(Lookup, GoesByIdAliasOrPath) {
    const Scratch scratch;
    const std::string bundled = scratch.write_sum_package("bundled/sum");
    const std::string own = scratch.write_sum_package("own/sum");
    scratch.write("bundled/sum/judge.yaml", "aliases: [1000]");
    for (const char* name : {"sum", "Sum", "1000"}) {
        EXPECT_EQ(package::find_problem(name, scratch / "bundled").directory, bundled) << name;
    }
    EXPECT_EQ(package::find_problem(own + "/.", scratch / "bundled").directory, own);
}

TEST(Lookup, SaysWhatToGiveInstead) {
    const Scratch scratch;
    scratch.write_sum_package("bundled/sum");
    const auto hint_for = [&](const std::string& name) {
        return refusal_of([&] { package::find_problem(name, scratch / "bundled"); }).hint;
    };
    EXPECT_THAT(hint_for("summ"), HasSubstr("Did you mean \"sum\""));
    EXPECT_THAT(hint_for(scratch.write("a.cpp", "")), HasSubstr("The problem comes first"));
    EXPECT_EQ(refusal_of<JudgeError>([&] { package::find_problem("sum", scratch / "gone"); }).code,
              "broken-installation");
}

}  // namespace
}  // namespace judge::test
