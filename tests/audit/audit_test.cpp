#include <fmt/format.h>

#include "judge/package/reader.hpp"
#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

// The sums are 3, 30, 0, 777 and 4321.
class AuditedSum : public Session {
protected:
    AuditedSum() {
        scratch.write("sum/judge.yaml", "audits: {lookup_table: true}\n");
        scratch.write("sum/data/secret/3.in", "700 77\n");
        scratch.write("sum/data/secret/3.ans", "777\n");
        scratch.write("sum/data/secret/4.in", "4000 321\n");
        scratch.write("sum/data/secret/4.ans", "4321\n");
        scratch.write("table.cpp", table);
    }

    const std::string table =
        replace_all(sum_solution, "a + b", "a == 4000 ? 4321 : a == 700 ? 777 : a == 10 ? 30 : a + b");
};

TEST_F(AuditedSum, ARejectionGivesEvidenceThatCanBeRepeated) {
    const Json report = grade({"sum", "table.cpp"}, 1);
    EXPECT_EQ(report["verdict"], "WA");
    EXPECT_THAT(column(report["tests"], "verdict"), testing::Each("AC"));
    ASSERT_EQ(column(report["flags"], "code"), Json::array({"lookup-table"}));
    const std::string evidence = report["flags"][0]["message"];
    const std::string planted = evidence.substr(evidence.find("changed to ") + 11, 4);
    EXPECT_THAT(evidence,
                HasSubstr(fmt::format(
                    "with 4321 on line 2 changed to {0}, the program printed {0} on secret/4", planted)));
    scratch.write("changed.cpp", replace_all(table, "4321", planted));
    EXPECT_EQ(grade({"sum", "changed.cpp"}, 1)["tests"].back()["excerpts"]["output"], planted + "\n");
    EXPECT_THAT(text({"grade", "sum", "table.cpp"}, 1),
                testing::AllOf(HasSubstr(evidence), testing::Not(HasSubstr("--explain"))));
}

TEST_F(AuditedSum, OneSpelledOutAnswerIsOnlyFlagged) {
    scratch.write("one.cpp", replace_all(sum_solution, "a + b", "a == 4000 ? 4321 : a + b"));
    EXPECT_EQ(grade({"sum", "one.cpp"}, 0)["flags"].size(), 1);
    EXPECT_THAT(text({"grade", "sum", "one.cpp"}, 0),
                HasSubstr("flagged for the jury (lookup-table): with 4321"));
    EXPECT_THAT(text({"grade", "sum", "one.cpp", "right.cpp"}, 0), HasSubstr("flagged for the jury"));
}

TEST_F(AuditedSum, NothingIsAuditedUnaskedOrOnTheSamplesAlone) {
    EXPECT_EQ(grade({"sum", "right.cpp"}, 0)["flags"], Json::array());
    const Json samples = grade({"sum", "table.cpp", "--samples"}, 0);
    scratch.write("sum/judge.yaml", "audits: {lookup_table: false}\n");
    const Json unaudited = grade({"sum", "table.cpp"}, 0);
    EXPECT_EQ(samples["flags"], Json::array());
    EXPECT_EQ(unaudited["flags"], Json::array());
    EXPECT_NE(samples["problem"]["digest"], unaudited["problem"]["digest"]);
}

TEST_F(AuditedSum, ARejectedProgramScoresNothing) {
    scratch.write("sum/problem.yaml", read_file(scratch / "sum/problem.yaml") + "type: scoring\n");
    EXPECT_EQ(grade({"sum", "right.cpp"}, 0)["score"], 100);
    EXPECT_EQ(grade({"sum", "table.cpp"}, 1)["score"], 0);
}

TEST_F(AuditedSum, VerifyHoldsThePackagesOwnSolutionsToTheRule) {
    scratch.write("sum/submissions/accepted/right.cpp", sum_solution);
    scratch.write("sum/submissions/accepted/table.cpp", table);
    scratch.write("sum/submissions/wrong_answer/table.cpp", table);
    const Json report = json({"verify", "sum"}, 1, "verify");
    EXPECT_EQ(column(report["submissions"], "status"),
              Json::array({"as_expected", "unexpected", "as_expected"}));
    EXPECT_THAT(report["diagnostics"].dump(), HasSubstr("with 4321 on line 2 changed to"));
}

TEST_F(AuditedSum, VerifyWarnsOfAnAuditWithNothingToPlant) {
    fs::remove_all(scratch / "sum");
    scratch.write_sum_package();
    scratch.write("sum/judge.yaml", "audits: {lookup_table: true}\n");
    EXPECT_THAT(column(json({"verify", "sum"}, 1, "verify")["diagnostics"], "code"),
                testing::Contains("idle-audit"));
}

TEST_F(AuditedSum, AMistakenSettingIsRefusedWithItsRemedy) {
    const std::map<std::string, std::string> mistakes{
        {"lookup_table", "audits: {lookup_table: true}"},
        {"{lookup-table: true}", "lookup_table"},
        {"{lookup_table: }", "true or false"},
        {"{lookup_table: {floor: 1000}}", "both floor and test"},
        {"{lookup_table: {floor: 5, test: secret/4}}", "from 100 to 100000"},
        {"{lookup_table: {floor: 1000, test: secret/44}}", "secret/4\""}};
    for (const auto& [setting, said] : mistakes) {
        scratch.write("sum/judge.yaml", "audits: " + setting);
        const Diagnostic refusal = refusal_of([&] { package::read_package(scratch / "sum"); });
        EXPECT_THAT(refusal.message + refusal.hint, HasSubstr(said)) << setting;
        EXPECT_EQ(refusal.line, 1) << setting;
    }
}

}  // namespace
}  // namespace judge::test
