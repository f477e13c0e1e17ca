#include "judge/grading/run/execution.hpp"
#include "tests/grading/grading_fixture.hpp"
#include "tests/support/saved_text.hpp"

namespace judge::test {
namespace {

std::string as_test_data(std::string_view bytes) {
    return read_up_to(grading::open_test_file(Scratch().write("1.in", bytes)).get(), mebibytes(1));
}

TEST(TestInput, ReadsAsTheCleanFileHoweverItWasSaved) {
    for (const std::string& text : Words{"7\n", "2\nab cd\n\nef\n", std::string(65535, 'a') + "\nb\n"}) {
        for (const auto& [way, bytes] : ways_to_save(text)) {
            EXPECT_TRUE(as_test_data(bytes) == text) << way << ", " << text.size() << " bytes";
        }
    }
}

TEST(TestInput, WideTextWithNoMarkIsRefusedUnlessAContestantWroteIt) {
    const Scratch scratch;
    for (const auto& [way, bytes] : unmarked_ways_to_save("1 2\n")) {
        EXPECT_EQ(refusal_of<JudgeError>([&] { as_test_data(bytes); }).code, "wide-encoding") << way;
        EXPECT_EQ(read_up_to(grading::open_as_plain_text(scratch.write(way, bytes)).get(), kibibytes(1)),
                  bytes);
    }
}

TEST(TestInput, BinaryDataAndACarriageReturnWithinALineAreMeant) {
    for (const std::string& bytes :
         Words{"", "a\rb\n", "\1\2\3\r\n\4\5", "\x89PNG\r\n\x1A\n", std::string("\1\0\2\0\3\0", 6)}) {
        EXPECT_EQ(as_test_data(bytes), bytes);
    }
}

TEST(TestInput, TheProgramAndTheCheckerBothGetTheCleanFile) {
    const Scratch scratch;
    const std::string package = write_puppet_package(scratch, {});
    const auto answers = ways_to_save("0a410a\n");
    for (const auto& [way, bytes] : ways_to_save("hex\nA\n")) {
        scratch.write("puppet/data/secret/" + way + ".in", bytes);
        scratch.write("puppet/data/secret/" + way + ".ans", answers.at(way));
    }
    EXPECT_EQ(grade_on(package, puppet_source).message, "passed 12 tests");
}

}  // namespace
}  // namespace judge::test
