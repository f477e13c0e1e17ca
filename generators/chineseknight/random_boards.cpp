// random_boards SEED BOARDS ROWS COLUMNS STEPS
//
// Prints BOARDS random boards, on each of which backtracking without pruning takes at most STEPS steps.
// ROWS and COLUMNS are each a number or a range such as 3-6. Only 3.7 % of all boards have a path, so most
// boards are drawn again and again until they do.
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include "board.hpp"
#include "judge_random.hpp"
#include "random_boards.hpp"

namespace {

using chineseknight::promised_boards;
using chineseknight::promised_steps;
using chineseknight::Range;

int parse_number(std::string_view text, int highest) {
    int number = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    if (parsed.ec != std::errc{} || parsed.ptr != text.data() + text.size() || number < 1 ||
        number > highest) {
        throw std::invalid_argument("an argument is not a number in its range");
    }
    return number;
}

Range parse_sides(std::string_view text) {
    const std::size_t dash = text.find('-');
    const std::string_view high = dash == std::string_view::npos ? text : text.substr(dash + 1);
    const int highest = parse_number(high, chineseknight::max_side);
    return {.low = parse_number(text.substr(0, dash), highest), .high = highest};
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 6) {
            throw std::invalid_argument("expected five arguments");
        }
        const int boards = parse_number(argv[2], promised_boards);
        const int step_limit = parse_number(argv[5], promised_steps / boards);
        print_test(judge::Random(argv[1]), boards, parse_sides(argv[3]), parse_sides(argv[4]), step_limit);
    } catch (const std::invalid_argument& error) {
        std::fprintf(stderr,
                     "%s\nusage: random_boards SEED BOARDS ROWS COLUMNS STEPS\n"
                     "BOARDS is at most %d, a side at most %d, and BOARDS times STEPS at most %d\n",
                     error.what(), promised_boards, chineseknight::max_side, promised_steps);
        return 1;
    }
}
