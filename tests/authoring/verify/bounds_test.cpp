#include "judge/authoring/verify/bounds/bounds_log.hpp"
#include "tests/authoring/sum_problem.hpp"

namespace judge::test {
namespace {

using authoring::BoundsDialect;
using authoring::BoundSide;

// Its argument is the largest a. The bound of b follows from a.
constexpr const char* bounded_validator = R"(#include "judge_validator.hpp"
int main(int argc, char** argv) {
    return judge::validate([&](judge::Reader& input) {
        const int a = input.integer("the a[17]", -5, argc > 1 ? std::atoi(argv[1]) : 50);
        input.space();
        input.integer("b", a);
        input.newline();
    });
})";

std::vector<std::string> bounds_in(const json& group) {
    std::vector<std::string> bounds;
    for (const json& bound : group.at("bounds")) {
        bounds.push_back(text_of(bound["name"]) + " " + text_of(bound["side"]) +
                         replace_all(" " + bound["limit"].dump() + " " + bound["test"].dump() + " " +
                                         bound["nearest"].dump(),
                                     "\"", ""));
    }
    return bounds;
}

TEST(Bounds, AreReportedForAllTestsAndForEachSubtask) {
    const SumProblem problem({{"problem.yaml", with_limits("time_limit: 1") + "type: scoring\n"},
                              {"input_validators/validate.cpp", bounded_validator}});
    fs::remove_all(problem.path / "data/secret");
    problem.change({{"data/secret/big/test_group.yaml", "max_score: 60\n"},
                    {"data/secret/big/1.in", "-5 -5\n"},
                    {"data/secret/big/1.ans", "-10\n"},
                    {"data/secret/big/2.in", "49 60\n"},
                    {"data/secret/big/2.ans", "109\n"},
                    {"data/secret/small/test_group.yaml", "max_score: 40\ninput_validator_args: ['10']\n"},
                    {"data/secret/small/1.in", "10 20\n"},
                    {"data/secret/small/1.ans", "30\n"}});
    const fs::path page = problem.scratch.path() / "report.html";
    const json bounds = problem.run("verify", 0, {"--html", page})["bounds"];
    const json& groups = bounds["groups"];
    ASSERT_EQ(groups.size(), 3);
    EXPECT_THAT(bounds_in(groups[0]),
                ElementsAre("b lower null secret/big/1 -5", "the a[i] lower -5 secret/big/1 -5",
                            "the a[i] upper 50 null 49"));
    EXPECT_EQ(groups[2]["name"], "secret/small");
    EXPECT_THAT(bounds_in(groups[2]), ElementsAre("b lower 10 null 20", "the a[i] lower -5 null 10",
                                                  "the a[i] upper 10 secret/small/1 10"));
    EXPECT_THAT(read_file(page), HasSubstr("50 not reached; the largest is 49"));
    EXPECT_EQ(problem.run("verify", 0)["bounds"], bounds);
    EXPECT_THAT(run_judge({"verify", problem.path}).out,
                HasSubstr("the a[i] never reaches its upper bound of 50; the largest is 49"));
}

TEST(Bounds, AskingNeverChangesAValidatorsVerdict) {
    const auto validator = [](const char* with_arguments) {
        return std::string("// --constraints_file\n") +
               replace_all(
                   pair_validator, "int main() {",
                   std::string("int main(int argc, char**) { if (argc > 1) return ") + with_arguments + ";");
    };
    const SumProblem problem({{"input_validators/validate.cpp", validator("43")}});
    const json report = problem.run("verify", 0, {"--strict"});
    EXPECT_FALSE(report.contains("bounds"));
    problem.change({{"input_validators/validate.cpp", validator("42")}, {"data/sample/1.in", "1000 -997\n"}});
    EXPECT_THAT(codes_in(problem.run("verify", 1)), ElementsAre("invalid-test-input"));
}

TEST(Bounds, TheLogsOfOtherLibrariesAreRead) {
    const auto testlib = authoring::read_bounds_log(
        BoundsDialect::testlib,
        "\"k\": max-value-hit\n\"n\": min-value-hit\nfeature \"tree\": hit\nconstant-bounds \"k\": 0 ?\n"
        "constant-bounds \"n\": 1 1000000000000000001\nvariable \"n\"\n");
    EXPECT_EQ(testlib.size(), 4);
    EXPECT_TRUE(testlib.at({"k", BoundSide::upper}).reached);
    EXPECT_EQ(testlib.at({"k", BoundSide::upper}).limit, std::nullopt);
    EXPECT_FALSE(testlib.at({"n", BoundSide::upper}).reached);
    EXPECT_EQ(testlib.at({"n", BoundSide::upper}).limit, 1000000000000000001.0L);
    const auto bapc = authoring::read_bounds_log(BoundsDialect::bapctools,
                                                 "junk\nLocationNotSupported:x x 0 1 0.5 1e+06 -2 1e+06\n");
    EXPECT_EQ(bapc.size(), 2);
    EXPECT_FALSE(bapc.at({"x", BoundSide::lower}).reached);
    EXPECT_EQ(bapc.at({"x", BoundSide::lower}).nearest, 0.5L);
    EXPECT_EQ(bapc.at({"x", BoundSide::lower}).limit, -2.0L);
    EXPECT_TRUE(bapc.at({"x", BoundSide::upper}).reached);
}

}  // namespace
}  // namespace judge::test
