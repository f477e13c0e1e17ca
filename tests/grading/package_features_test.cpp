#include "tests/grading/grading_fixture.hpp"

namespace judge::test {
namespace {

// Each test is an order and the answer to it.
std::string write_dialogue(const Scratch& scratch,
                           const std::vector<std::pair<std::string, std::string>>& tests,
                           std::string_view more_yaml = "") {
    std::string package = write_puppet_package(scratch, {}, more_yaml);
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const std::string name = "puppet/data/secret/" + std::to_string(index + 1);
        scratch.write(name + ".in", tests[index].first);
        scratch.write(name + ".ans", tests[index].second);
    }
    return package;
}

TEST(PackageFeatures, ArgumentsReachTheProgramAndTheChecker) {
    const Scratch scratch;
    const std::string package =
        write_dialogue(scratch, {{"args", "[a b][][-x]"}, {"ok", "OK"}, {"ok", "OK"}});
    scratch.write("puppet/data/secret/1.yaml", "args: [a b, '', -x]");
    scratch.write("puppet/data/secret/3.yaml", "output_validator_args: [case_sensitive]\nhint: Shout.");
    const GradeReport report = grade_on(package, puppet_source);
    ASSERT_EQ(verdicts_of(report), "WA: AC AC WA");
    EXPECT_EQ(report.tests[2].hint, "Shout.");
}

TEST(PackageFeatures, ATestsFilesAreThereForItAloneAndReadOnly) {
    const Scratch scratch;
    const std::string package = write_dialogue(scratch, {{"read deep/key", "secret"},
                                                         {"read deep/key", "absent"},
                                                         {"write key", "refused"},
                                                         {"write new", "refused"}});
    scratch.write("puppet/data/secret/1.files/deep/key", "secret");
    scratch.write("puppet/data/secret/3.files/key", "secret");
    EXPECT_EQ(verdicts_of(grade_on(package, puppet_source)), "AC: AC AC AC AC");
}

TEST(PackageFeatures, AllowedWritesTouchNeitherOtherTestsNorThePackageNorTheCache) {
    const Scratch scratch;
    const std::string package = write_dialogue(scratch,
                                               {{"write new", "written"},
                                                {"write key", "written"},
                                                {"write submission.cpp", "refused"},
                                                {"read new", "absent"},
                                                {"read submission.cpp", "#include"}},
                                               "allow_file_writing: true\n");
    const std::string key = scratch.write("puppet/data/secret/2.files/key", "secret");
    EXPECT_EQ(verdicts_of(grade_on(package, puppet_source)), "AC: AC AC AC AC AC");
    EXPECT_EQ(read_file(key), "secret");
}

TEST(PackageFeatures, IncludedFilesDriveTheSubmissionWithConstantsFilledIn) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package("sum", "constants: {format: '%ld'}\n");
    scratch.write("sum/include/default/main.cpp", "#error the language's own folder replaces this one");
    scratch.write("sum/include/cpp/add.h", "long add(long, long);");
    scratch.write("sum/include/cpp/main.cpp", R"(#include <cstdio>
#include "add.h"
int main() { long a, b; std::scanf("%ld %ld", &a, &b); std::printf("{{format}}\n", add(a, b)); })");
    EXPECT_EQ(verdicts_of(grade_on(sum, "#include \"add.h\"\nlong add(long a, long b) { return a + b; }")),
              "AC: AC AC AC");
}

TEST(PackageFeatures, AnIncludedFileReplacesTheSubmittedOneOfItsName) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    scratch.write("sum/include/default/a.cpp", sum_solution);
    EXPECT_EQ(verdicts_of(grade_on(sum, "#error replaced")), "AC: AC AC AC");
}

}  // namespace
}  // namespace judge::test
