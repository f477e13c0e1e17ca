#pragma once

#include <array>
#include <cstddef>
#include <cstdio>
#include <optional>
#include <stdexcept>
#include <vector>

#include "board.hpp"
#include "judge_random.hpp"

namespace chineseknight {

// The first two numbers mean nothing. None names a large board, which would turn the wrong answer of a
// program that overlooks the terminator into a timeout.
inline constexpr std::array terminators = {"5 5 -1", "0 0 -1", "-1 -1 -1", "3 4 -1", "0 9 -1"};

struct Range {
    int low;
    int high;
};

inline Board any_board(judge::Random& random, int rows, int columns) {
    std::vector<Cell> cells = cells_after_start(rows, columns);
    random.shuffle(cells);
    const auto obstacles = random.between<std::size_t>(1, max_obstacles);
    if (obstacles < cells.size()) {
        cells.resize(obstacles);
    }
    return {.rows = rows, .columns = columns, .obstacles = cells};
}

// Some sizes have no cheap board with a path, so the effort is bounded, and then a near miss will do.
inline std::optional<Board> cheap_board(judge::Random& random, int rows, int columns, int step_limit) {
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
        const PlainSearch search(board, step_limit);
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

inline void print_test(judge::Random random, int boards, Range row_range, Range column_range,
                       int step_limit) {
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

}  // namespace chineseknight
