#include "judge/cli/report/report_text.hpp"
#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

TEST(RejectionReport, ALookupTableThatPassedEveryTestDoesNotReadAsASuccess) {
    GradeReport report;
    report.verdict = Verdict::wrong_answer;
    report.compilation.ok = true;
    report.tests_total = 1;
    report.tests = {{.name = "secret/1", .verdict = Verdict::accepted}};
    report.flags = {{.code = "lookup-table", .message = "it holds the answers"}};
    const cli::Console console(false);
    for (const std::string& text :
         {cli::full_report(console, report), cli::table_row(console, "a.cpp", 6, report)}) {
        EXPECT_THAT(text, HasSubstr("rejected"));
        EXPECT_THAT(text, Not(HasSubstr("1/1")));
    }
}

}  // namespace
}  // namespace judge::test
