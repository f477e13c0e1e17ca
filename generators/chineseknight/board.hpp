#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace chineseknight {

inline constexpr int max_side = 6;
inline constexpr int max_cells = max_side * max_side;
inline constexpr int max_obstacles = 5;

// What the statement promises of a test.
inline constexpr int promised_boards = 100;
inline constexpr int promised_steps = 40'000'000;

// Counted from 1, as in the input.
struct Cell {
    int row;
    int column;
};

struct Board {
    int rows;
    int columns;
    std::vector<Cell> obstacles;
};

inline void print(const Board& board) {
    std::printf("%d %d %zu\n", board.rows, board.columns, board.obstacles.size());
    for (const Cell obstacle : board.obstacles) {
        std::printf("%d %d\n", obstacle.row, obstacle.column);
    }
}

// Every cell that may hold an obstacle, which is all but the start.
inline std::vector<Cell> cells_after_start(int rows, int columns) {
    std::vector<Cell> cells;
    for (int index = 1; index < rows * columns; ++index) {
        cells.push_back({.row = index / columns + 1, .column = index % columns + 1});
    }
    return cells;
}

// Necessary for a path, because every move changes colour.
inline bool colours_balance(const Board& board) {
    int start_colour_lead = board.rows * board.columns % 2;
    for (const Cell obstacle : board.obstacles) {
        start_colour_lead += (obstacle.row + obstacle.column) % 2 == 0 ? -1 : 1;
    }
    return start_colour_lead == 0 || start_colour_lead == 1;
}

// Backtracking without pruning, to learn what a board costs such a solution. A step is one partial path.
class PlainSearch {
public:
    PlainSearch(const Board& board, int step_limit) : step_limit_(step_limit) {
        const std::vector<Cell> cells = cells_after_start(board.rows, board.columns);
        for (const Cell cell : cells) {
            free_cells_ |= bit_of(cell);
        }
        for (const Cell obstacle : board.obstacles) {
            free_cells_ ^= bit_of(obstacle);
        }
        for (const Cell target : cells) {
            link_if_legal(start, target);
            for (const Cell origin : cells) {
                link_if_legal(origin, target);
            }
        }
        extend(index_of(start), free_cells_ ^ bit_of(start));
    }

    int steps() const { return steps_; }
    bool finished() const { return steps_ <= step_limit_; }
    bool found_path() const { return found_path_; }

private:
    using Cells = std::uint64_t;

    static constexpr Cell start{.row = 1, .column = 1};

    static std::size_t index_of(Cell cell) {
        const int index = (cell.row - 1) * max_side + cell.column - 1;
        return static_cast<std::size_t>(index);
    }

    static Cells bit_of(Cell cell) { return Cells{1} << index_of(cell); }

    void link_if_legal(Cell origin, Cell target) {
        const int down = target.row - origin.row;
        const int right = target.column - origin.column;
        const Cell leg{.row = origin.row + down / 2, .column = origin.column + right / 2};
        if (std::abs(down * right) == 2 && (free_cells_ & bit_of(leg)) != 0) {
            exits_[index_of(origin)] |= bit_of(target);
        }
    }

    void extend(std::size_t knight, Cells unvisited) {
        ++steps_;
        found_path_ = found_path_ || unvisited == 0;
        for (Cells targets = exits_[knight] & unvisited; targets != 0 && finished(); targets &= targets - 1) {
            const auto target = static_cast<std::size_t>(std::countr_zero(targets));
            extend(target, unvisited ^ (Cells{1} << target));
        }
    }

    Cells free_cells_ = bit_of(start);
    std::array<Cells, max_cells> exits_{};
    int step_limit_;
    int steps_ = 0;
    bool found_path_ = false;
};

}  // namespace chineseknight
