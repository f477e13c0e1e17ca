#include "judge/authoring/shrink/shrinker.hpp"

#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <sstream>

#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

constexpr Seconds ample_time{100};
using Numbers = std::vector<int>;

// Reads a line of exactly `count` numbers that are not negative.
bool read_numbers(std::istream& input, int count, Numbers& numbers) {
    std::string line;
    std::getline(input, line);
    std::istringstream words(line);
    numbers.assign(std::istream_iterator<int>(words), {});
    return input && std::ssize(numbers) == count && line == fmt::to_string(fmt::join(numbers, " ")) &&
           !contains(line, "-");
}

// Boards like "m n k" with k lines of two numbers, closed by "0 0 0". Fails on a cell "7 7".
bool has_bad_board(const std::string& text) {
    std::istringstream input(text);
    bool bad = false;
    for (Numbers head, cell; read_numbers(input, 3, head);) {
        if (head[2] == 0) {
            return bad && input.peek() == EOF;
        }
        for (int line = 0; line < head[2]; ++line) {
            if (!read_numbers(input, 2, cell)) {
                return false;
            }
            bad = bad || cell == Numbers{7, 7};
        }
    }
    return false;
}

// A count of lists, each with its length on a line before it. Fails on a number from 100 up.
bool has_bad_list(const std::string& text) {
    std::istringstream input(text);
    Numbers lists;
    bool bad = false;
    if (!read_numbers(input, 1, lists)) {
        return false;
    }
    for (Numbers length, values; lists[0] > 0; --lists[0]) {
        if (!read_numbers(input, 1, length) || length[0] == 0 || !read_numbers(input, length[0], values)) {
            return false;
        }
        bad = bad || std::ranges::max(values) >= 100;
    }
    return bad && input.peek() == EOF;
}

RC_GTEST_PROP(Shrinker, OneBadBoardOfFiftyComesBackAlone, ()) {
    const int bad = *rc::gen::resize(100, rc::gen::inRange(0, 50));
    std::string text;
    for (int board = 0; board < 50; ++board) {
        const int cells = *rc::gen::resize(100, rc::gen::inRange(1, 6));
        text += fmt::format("6 6 {}\n", cells);
        for (int cell = 0; cell < cells; ++cell) {
            text += board == bad && cell == cells / 2 ? "7 7\n" : fmt::format("{} {}\n", board % 6, cell);
        }
    }
    RC_ASSERT(shrink(text + "0 0 0\n", has_bad_board, ample_time).text == "0 0 1\n7 7\n0 0 0\n");
}

RC_GTEST_PROP(Shrinker, CountsFollowWhatIsRemoved, ()) {
    auto lists =
        *rc::gen::resize(12, rc::gen::nonEmpty(rc::gen::container<std::vector<Numbers>>(
                                 rc::gen::nonEmpty(rc::gen::container<Numbers>(rc::gen::inRange(0, 99))))));
    Numbers& bad = lists[*rc::gen::inRange<std::size_t>(0, lists.size())];
    bad[*rc::gen::inRange<std::size_t>(0, bad.size())] = *rc::gen::inRange(100, 1'000'000'000);
    std::string text = fmt::format("{}\n", lists.size());
    for (const Numbers& list : lists) {
        text += fmt::format("{}\n{}\n", list.size(), fmt::join(list, " "));
    }
    RC_ASSERT(shrink(text, has_bad_list, ample_time).text == "1\n1\n100\n");
}

RC_GTEST_PROP(Shrinker, AnyTextStillFailsAndDoesNotGrow, (unsigned salt)) {
    const auto text = *rc::gen::resize(
        40, rc::gen::container<std::string>(rc::gen::elementOf(std::string("0129-.a  \n\n\r"))));
    const auto fails = [&](const std::string& candidate) {
        return candidate == text || (std::hash<std::string>()(candidate) ^ salt) % 5 == 0;
    };
    const Shrunk shrunk = shrink(text, fails, ample_time);
    RC_ASSERT(shrunk.finished);
    RC_ASSERT(fails(shrunk.text));
    RC_ASSERT(shrunk.text.size() <= text.size());
}

TEST(Shrinker, AGridLosesRowsAndColumns) {
    const auto is_grid_with_x = [](const std::string& text) {
        const std::vector<std::string_view> lines = lines_of(text);
        return contains(text, "x") && lines.size() > 1 &&
               lines[0] == fmt::format("{} {}", lines.size() - 1, lines[1].size()) &&
               std::all_of(lines.begin() + 1, lines.end(),
                           [&](std::string_view row) { return row.size() == lines[1].size(); });
    };
    EXPECT_EQ(shrink("3 5\n.....\n...x.\n.....\n", is_grid_with_x, ample_time).text, "1 1\nx\n");
}

TEST(Shrinker, SaysWhenTheTimeRanOut) {
    const Shrunk shrunk = shrink("1 2\n", [](const std::string&) { return true; }, Seconds(0));
    EXPECT_FALSE(shrunk.finished);
    EXPECT_EQ(shrunk.text, "1 2\n");
}

}  // namespace
}  // namespace judge::authoring
