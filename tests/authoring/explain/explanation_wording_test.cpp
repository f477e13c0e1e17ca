#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "judge/authoring/explain/crash/traceback.hpp"
#include "judge/authoring/explain/difference.hpp"

namespace judge::authoring {
namespace {

std::string kind_of_difference(std::string_view answer, std::string_view output) {
    return slight_difference(answer, output).value_or(Fault{}).cause;
}

TEST(SlightDifference, IsNamedOnlyWhereItIsTheWholeDifference) {
    EXPECT_EQ(kind_of_difference("1 3\n1 10\n", "1 10\n1 3\n"), "order");
    EXPECT_EQ(kind_of_difference("1 3\n2 4\n", "3 1\n4 2\n"), "order");
    EXPECT_EQ(kind_of_difference("YES\n3\n", "Yes\n3\n"), "letter-case");
    EXPECT_EQ(kind_of_difference("1\n2\n", "n=1\n1\nn=2\n2\n"), "extra-lines");
    EXPECT_EQ(kind_of_difference("1 2\n", "1\n2"), "white-space");
    EXPECT_EQ(kind_of_difference("1 3\n2 4\n", "1 2\n3 4\n"), "");
    EXPECT_EQ(kind_of_difference("YES\n3\n", "Yes\n4\n"), "");
    EXPECT_EQ(kind_of_difference("1\n2\n", "n=1\n1\n"), "");
    EXPECT_EQ(kind_of_difference("5\n", "4294967301\n"), "");
    EXPECT_EQ(kind_of_difference("", ""), "");
}

RC_GTEST_PROP(SlightDifference, AnyValueCutTo32BitsIsSeenAsWrapped, (std::int32_t low, std::uint16_t high)) {
    const std::string answer = std::to_string((std::int64_t{high} + 2) * (std::int64_t{1} << 32U) + low);
    RC_ASSERT(kind_of_difference(answer, std::to_string(low)) == "wrapped-value");
    RC_ASSERT(kind_of_difference(answer, std::to_string(static_cast<std::uint32_t>(low))) == "wrapped-value");
    RC_ASSERT(kind_of_difference(answer, std::to_string(std::int64_t{low} + 1)).empty());
}

TEST(SourcePlace, AnOperationIsQuotedAsFarAsItsOperandsGo) {
    const auto at = [](std::string_view line, std::string_view mark) {
        return operation_at({.text = line, .column = line.find(mark) + 1}, "");
    };
    EXPECT_EQ(at("x = 1 + a[i].b * f(c, d) - 2;", "*"), "a[i].b * f(c, d)");
    EXPECT_EQ(at("if (ok) sum += a * b;", "+="), "sum += a * b");
    EXPECT_EQ(at("return (a - b) * c + d * e;", "+"), "(a - b) * c + d * e");
    EXPECT_EQ(at("cout << count++ << endl;", "++"), "count++");
    EXPECT_EQ(at("x = a *", "*"), "");
    EXPECT_EQ(subscripted_at({.text = "y = s.g[i][j];", .column = 13}), "s.g[i]");
    EXPECT_EQ(subscripted_at({.text = "a[i] = b[i];"}), "");
}

TEST(Traceback, EachLanguageGivesTheInnermostLineOfTheSubmission) {
    const auto told = [](const std::string& language, const std::string& file, std::string_view errors) {
        const Program program{.name = "mine", .language = language, .files = {{file, "a\nb\nc\n"}}};
        const Fault fault = read_traceback(errors, program).value_or(Fault{});
        return fault.file + ":" + std::to_string(fault.line) + " " + fault.message;
    };
    EXPECT_EQ(told("python3", "submission.py", R"(Traceback (most recent call last):
  File "/box/submission.py", line 3, in <module>
    c
  File "/box/submission.py", line 2, in f
  File "/usr/lib/python3/random.py", line 1, in choice
IndexError: empty
)"),
              "mine:2 uncaught exception IndexError: empty");
    EXPECT_EQ(told("java", "submission.java",
                   "Exception in thread \"main\" java.lang.AssertionError\n\tat A.f(submission.java:2)\n\tat "
                   "A.main(submission.java:3)\n"),
              "mine:2 an assert failed (java.lang.AssertionError)");
    EXPECT_EQ(told("rust", "submission.rs", "thread 'main' panicked at submission.rs:3:5:\nno way\n"),
              "mine:3 panic: no way");
    EXPECT_EQ(told("rust", "submission.rs", "thread 'main' panicked at 'no way', submission.rs:1:5\n"),
              "mine:1 panic: no way");
}

}  // namespace
}  // namespace judge::authoring
