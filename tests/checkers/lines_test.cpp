#include <gmock/gmock.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <sstream>

#include "tests/checkers/support.hpp"

namespace checkers::test {
namespace {

using TokenLines = std::vector<std::vector<std::string>>;

TokenLines token_lines(const std::string& text, bool keeps_blank_lines) {
    TokenLines lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        std::istringstream words(line);
        lines.emplace_back(std::istream_iterator<std::string>(words), std::istream_iterator<std::string>());
        if (!keeps_blank_lines && lines.back().empty()) {
            lines.pop_back();
        }
    }
    while (!lines.empty() && lines.back().empty()) {
        lines.pop_back();
    }
    return lines;
}

std::string with_last_line_ended(const std::string& text) {
    return text.empty() || text.ends_with('\n') ? text : text + "\n";
}

TEST(LinesChecker, AgreesWithAPlainModelOfEachOfItsRules) {
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases in each run
    const auto letter = [&] { return std::string_view("aA1  \t\n\n")[random() % 8]; };
    for (int round = 0; round < 3000; ++round) {
        std::string answer(random() % 8, ' ');
        std::ranges::generate(answer, letter);
        std::string output = answer;
        output.replace(random() % (output.size() + 1), random() % 2, random() % 3, letter());
        SCOPED_TRACE(testing::PrintToString(answer) + " against " + testing::PrintToString(output));
        const auto accepts = [&](const Arguments& arguments) {
            return check_texts("lines", answer, output, arguments).outcome == Outcome::accepted;
        };
        ASSERT_EQ(accepts({}), token_lines(answer, true) == token_lines(output, true));
        ASSERT_EQ(accepts({"ignore_blank_lines"}), token_lines(answer, false) == token_lines(output, false));
        ASSERT_EQ(accepts({"exact_spacing"}), with_last_line_ended(answer) == with_last_line_ended(output));
    }
}

TEST(LinesChecker, TakesAToleranceAndShowsWhereALineIsBroken) {
    EXPECT_EQ(check_texts("lines", "0.5 x\n", "0.51 x", {"float_tolerance", "0.1"}).outcome,
              Outcome::accepted);
    EXPECT_THAT(check_texts("lines", "1 2\n", "1\n2\n", {}).message, testing::StartsWith("line 1"));
}

}  // namespace
}  // namespace checkers::test
