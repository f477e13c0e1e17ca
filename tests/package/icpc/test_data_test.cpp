#include <rapidcheck.h>

#include "judge/package/reader.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

void add_tests(const Scratch& scratch, const Words& names) {
    for (const std::string& name : names) {
        scratch.write("sum/data/" + name + ".in", "");
        scratch.write("sum/data/" + name + ".ans", "");
    }
}

Words test_names_in(const std::string& directory) {
    Words names;
    for (const TestCase& test : package::read_package(directory).tests) {
        names.push_back(test.name);
    }
    return names;
}

TEST(TestData, SamplesComeFirstAndThenNamesInByteOrder) {
    EXPECT_TRUE(rc::check([] {
        const auto any_name = rc::gen::container<std::string>(2, rc::gen::elementOf(std::string("019aB_")));
        const auto any_ending = rc::gen::element<std::string>("", "-x", ".x", "0");
        std::set<std::string> names{"sample/1", "secret/1", "secret/2"};
        for (int left = *rc::gen::inRange(0, 5); left > 0; --left) {
            names.insert(*rc::gen::element<std::string>("sample/", "secret/", "secret/sub/") + *any_name +
                         *any_ending);
        }
        const Scratch scratch;
        const std::string sum = scratch.write_sum_package();
        add_tests(scratch, {names.rbegin(), names.rend()});
        RC_ASSERT(test_names_in(sum) == Words(names.begin(), names.end()));
    }));
}

TEST(TestData, GroupsGoByTheirOwnNames) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    fs::remove_all(sum + "/data/secret");
    add_tests(scratch, {"secret/a-b/1", "secret/a/2", "secret/a/deep/1"});
    scratch.write("sum/data/secret/a/test_group.yaml", "");
    scratch.write("sum/data/secret/a-b/test_group.yaml", "");
    EXPECT_THAT(test_names_in(sum), ElementsAre("sample/1", "secret/a/2", "secret/a/deep/1", "secret/a-b/1"));
}

TEST(TestData, OtherFilesAreNotTests) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    add_tests(scratch, {"secret/.hidden", "secret/-dash", "secret/1 (copy)", "secret/1.files/inner",
                        "invalid_input/1"});
    scratch.write("sum/data/secret/1.png", "");
    scratch.write("sum/data/secret/notes.txt", "");
    scratch.write("sum/data/sample/1.in.statement", "");
    EXPECT_THAT(test_names_in(sum), ElementsAre("sample/1", "secret/1", "secret/2"));
}

TEST(TestData, TheNearestSettingsWinKeyByKey) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package("sum", "constants: {eps: 1e-6}\n");
    add_tests(scratch, {"secret/g/1"});
    scratch.write("sum/data/secret/test_group.yaml",
                  "args: [all]\noutput_validator_args: [float_tolerance, \"{{eps}}\"]\n");
    scratch.write("sum/data/secret/2.yaml", "output_validator_args: []\nhint: Negative numbers\n");
    scratch.write("sum/data/secret/g/test_group.yaml", "args: [group, 2]\n");
    const std::vector<TestCase> tests = package::read_package(sum).tests;
    std::vector<Words> arguments;
    std::vector<Words> checker_arguments;
    for (const TestCase& test : tests) {
        arguments.push_back(test.arguments);
        checker_arguments.push_back(test.checker_arguments);
    }
    const Words tolerance{"float_tolerance", "1e-6"};
    EXPECT_EQ(arguments, (std::vector<Words>{{}, {"all"}, {"all"}, {"group", "2"}}));
    EXPECT_EQ(checker_arguments, (std::vector<Words>{{}, tolerance, {}, tolerance}));
    EXPECT_EQ(tests.at(2).hint, "Negative numbers");
}

TEST(TestData, PlannedTestsTakeTheirPlaceAndTheirSettings) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    scratch.write("sum/submissions/accepted/a.cpp", "");
    scratch.write("sum/generators/g.cpp", "");
    scratch.write("sum/generators/plan.yaml",
                  "answers: accepted/a.cpp\ntests:\n  secret/3: [g.cpp, a b]\n  secret/15: g.cpp  a b\n");
    scratch.write("sum/data/secret/3.yaml", "hint: Large\n");
    EXPECT_THAT(test_names_in(sum), ElementsAre("sample/1", "secret/1", "secret/15", "secret/2", "secret/3"));
    const std::vector<TestCase> tests = package::read_package(sum).tests;
    EXPECT_THAT(tests.at(2).generator.value_or(GeneratorCall{}).arguments, ElementsAre("a", "b"));
    EXPECT_THAT(tests.at(4).generator.value_or(GeneratorCall{}).arguments, ElementsAre("a b"));
    EXPECT_EQ(tests.at(4).hint, "Large");
}

}  // namespace
}  // namespace judge::test
