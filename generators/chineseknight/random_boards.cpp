// random_boards SEED BOARDS ROWS COLUMNS STEPS
//
// Prints BOARDS random boards, on each of which backtracking without pruning takes at most STEPS steps.
// ROWS and COLUMNS are each a number or a range such as 3-6. Only 3.7 % of all boards have a path, so most
// boards are drawn again and again until they do.
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <vector>

#include "board.hpp"
#include "judge_random.hpp"

namespace {

using chineseknight::Board;
using chineseknight::Cell;

// What the statement promises of a test.
constexpr int promised_boards = 100;
constexpr int promised_steps = 40'000'000;

// The first two numbers mean nothing. None names a large board, which would turn the wrong answer of a
// program that overlooks the terminator into a timeout.
constexpr std::array terminators = {"5 5 -1", "0 0 -1", "-1 -1 -1", "3 4 -1", "0 9 -1"};

struct Range {
    int low;
    int high;
};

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

Board any_board(judge::Random& random, int rows, int columns) {
    std::vector<Cell> cells = chineseknight::cells_after_start(rows, columns);
    random.shuffle(cells);
    const auto obstacles = random.between<std::size_t>(1, chineseknight::max_obstacles);
    if (obstacles < cells.size()) {
        cells.resize(obstacles);
    }
    return {.rows = rows, .columns = columns, .obstacles = cells};
}

// Some sizes have no cheap board with a path, so the effort is bounded, and then a near miss will do.
std::optional<Board> cheap_board(judge::Random& random, int rows, int columns, int step_limit) {
    constexpr int max_draws = 2'000;
    constexpr int max_full_searches = 60;
    const bool wants_path = random.chance(5, 6);
    std::optional<Board> near_miss;
    long long steps_left = static_cast<long long>(max_full_searches) * step_limit;
    for (int draw = 0; draw < max_draws && steps_left > 0; ++draw) {
        Board board = any_board(random, rows, columns);
        if (wants_path && !colours_balance(board)) {
            continue;
        }
        const chineseknight::PlainSearch search(board, step_limit);
        steps_left -= search.steps();
        if (!search.finished()) {
            continue;
        }
        if (search.found_path() || !wants_path) {
            return board;
        }
        near_miss = board;
    }
    return near_miss;
}

void print(const Board& board) {
    std::printf("%d %d %zu\n", board.rows, board.columns, board.obstacles.size());
    for (const Cell obstacle : board.obstacles) {
        std::printf("%d %d\n", obstacle.row, obstacle.column);
    }
}

void print_test(judge::Random random, int boards, Range row_range, Range column_range, int step_limit) {
    if (row_range.high * column_range.high == 1) {
        throw std::invalid_argument("a 1 x 1 board has no room for an obstacle");
    }
    while (boards > 0) {
        const int rows = random.between(row_range.low, row_range.high);
        const int columns = random.between(column_range.low, column_range.high);
        if (rows * columns == 1) {
            continue;
        }
        if (const std::optional<Board> board = cheap_board(random, rows, columns, step_limit)) {
            print(*board);
            --boards;
        }
    }
    std::puts(random.pick(terminators));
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
