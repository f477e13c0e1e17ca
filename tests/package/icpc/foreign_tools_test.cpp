#include "judge/package/reader.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

Diagnostic refusal_with(const std::string& file, const std::string& content) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    scratch.write("sum/common/check.cpp", "");
    scratch.write("sum/" + file, content);
    return refusal_of([&] { package::read_package(sum); });
}

TEST(LinkCheckedOutAsText, IsRefusedWhereItCouldChangeAVerdict) {
    for (const auto& [file, target] : {std::pair{"data/secret/1.in", "../sample/1.in"},
                                       {"data/secret/2.ans", "1.ans"},
                                       {"data/secret/group", "../sample"},
                                       {"output_validator/check.cpp", "../common/check.cpp"}}) {
        const Diagnostic refusal = refusal_with(file, target);
        EXPECT_THAT(refusal.file, EndsWith(file));
        EXPECT_THAT(refusal.message, HasSubstr(std::string("a link to ") + target));
    }
}

TEST(LinkCheckedOutAsText, IsNotMistakenForTestData) {
    for (const char* input : {".", "..", "../..", "/", "/usr", "1.in", "1/2", "../sample/1.in\n", "3.5"}) {
        EXPECT_EQ(refusal_with("data/secret/1.in", input).code, "nothing thrown") << input;
    }
}

TEST(LinkCheckedOutAsText, GetsARemarkElsewhere) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    scratch.write("sum/attachments/1.in", "../data/sample/1.in");
    EXPECT_THAT(package::read_package(sum).remarks,
                ElementsAre(testing::Field(&Diagnostic::code, "link-as-text")));
}

TEST(Pc2Problem, HasItsTimeLimitAndComparison) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    scratch.write("sum/problem.yaml",
                  "name: Sum\nsource: \nlimits:\n   timeout: 7\nvalidator: \n   usingInternal: true\n"
                  "   validatorOption: 1\ninput:\n   readFromSTDIN: true\n");
    const Problem problem = package::read_package(sum);
    EXPECT_TRUE(problem.timing.limit_is_stated);
    EXPECT_EQ(problem.limits.time, Seconds(7));
    EXPECT_THAT(problem.tests.back().checker_arguments, ElementsAre("case_sensitive"));
}

TEST(Pc2Problem, IsRefusedByNameForWhatOnlyPc2Does) {
    for (const char* yaml : {"validator:\n  validatorProg: check.jar\n  usingInternal: false\n",
                             "validator: float_tolerance 1e-6\n", "input:\n  readFromSTDIN: false\n"}) {
        EXPECT_THAT(refusal_with("problem.yaml", yaml).message, HasSubstr("PC²")) << yaml;
    }
}

TEST(AnswerUnderAnotherName, IsNamed) {
    for (const char* name : {"3.out", "3.OUT", "3.sol", "3.a"}) {
        const Scratch scratch;
        const std::string sum = scratch.write_sum_package();
        scratch.write("sum/data/secret/3.in", "1 1\n");
        scratch.write(std::string("sum/data/secret/") + name, "2\n");
        EXPECT_THAT(refusal_of([&] { package::read_package(sum); }).hint,
                    HasSubstr(std::string("Rename ") + name));
    }
}

}  // namespace
}  // namespace judge::test
