#include <gmock/gmock.h>

#include "tests/support/command.hpp"
#include "tests/support/json_report.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

TEST(Doctor, ShowsLayersLanguagesAndNoiseWithARemedyForWhatIsMissing) {
    const CommandResult result =
        run_judge({"doctor", "--json"}, {.environment = {{"JUDGE_DISABLE", "cgroups"}}});
    EXPECT_EQ(result.exit_code, 0);
    const nlohmann::json report = valid_report(result.out, "doctor");
    EXPECT_EQ(report["ok"], true);
    EXPECT_EQ(report["languages"][0]["name"], "cpp");
    EXPECT_EQ(report["languages"][0]["ok"], true);
    EXPECT_GT(report["timing"]["fastest_seconds"], 0);
    EXPECT_THAT(report["isolation"].dump(), testing::Not(HasSubstr("cgroup")));
    for (const nlohmann::json& layer : report["layers"]) {
        EXPECT_EQ(layer["ok"], layer["hint"].get<std::string>().empty()) << layer;
        if (layer["name"] == "cgroups") {
            EXPECT_EQ(layer["hint"], "unset JUDGE_DISABLE");
        }
    }
}

TEST(Doctor, WithoutFileConfinementBothItAndGradeSayHowToMendIt) {
    const CommandOptions bare{.environment = {{"JUDGE_DISABLE", "landlock, namespaces"}}};
    const CommandResult doctor = run_judge({"doctor"}, bare);
    EXPECT_EQ(doctor.exit_code, 3);
    EXPECT_THAT(doctor.out, testing::AllOf(HasSubstr("unset JUDGE_DISABLE"), HasSubstr("Cannot judge")));

    const Scratch scratch;
    const CommandResult grade = run_judge(
        {"grade", scratch.write_sum_package(), scratch.write("a.cpp", sum_solution), "--json"}, bare);
    EXPECT_EQ(grade.exit_code, 3);
    EXPECT_EQ(valid_report(grade.out, "error")["error"]["code"], "no-sandbox");
}

TEST(Doctor, SeccompCannotBeTurnedOff) {
    const CommandResult result = run_judge({"doctor"}, {.environment = {{"JUDGE_DISABLE", "seccomp"}}});
    EXPECT_EQ(result.exit_code, 2);
    EXPECT_THAT(result.err, HasSubstr("not an optional layer"));
}

}  // namespace
}  // namespace judge::test
