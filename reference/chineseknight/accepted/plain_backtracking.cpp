// Tries every path, with no pruning. This is the source's method, and the tests are chosen to let it pass.
#include <array>
#include <cstddef>
#include <iostream>
#include <vector>

namespace {

enum class Square { unvisited, visited, obstacle };

struct Move {
    int down;
    int right;
};

constexpr std::array<Move, 8> moves = {{
    {.down = -2, .right = -1},
    {.down = -2, .right = 1},
    {.down = -1, .right = -2},
    {.down = -1, .right = 2},
    {.down = 1, .right = -2},
    {.down = 1, .right = 2},
    {.down = 2, .right = -1},
    {.down = 2, .right = 1},
}};

class Board {
public:
    Board(int rows, int columns)
        : rows_(rows), columns_(columns), squares_(static_cast<std::size_t>(rows * columns)) {}

    Square& at(int row, int column) {
        const int index = (row - 1) * columns_ + column - 1;
        return squares_[static_cast<std::size_t>(index)];
    }

    // The ways to finish after landing on (row, column) with `cells_left` other cells to visit.
    int count_paths(int row, int column, int cells_left) {
        if (cells_left == 0) {
            return 1;
        }
        at(row, column) = Square::visited;
        int paths = 0;
        for (const Move move : moves) {
            if (can_play(row, column, move)) {
                paths += count_paths(row + move.down, column + move.right, cells_left - 1);
            }
        }
        at(row, column) = Square::unvisited;
        return paths;
    }

private:
    bool can_play(int row, int column, Move move) {
        const int to_row = row + move.down;
        const int to_column = column + move.right;
        if (to_row < 1 || to_row > rows_ || to_column < 1 || to_column > columns_) {
            return false;
        }
        // Halving rounds towards zero, which leaves one step along the move's long side: the leg.
        return at(to_row, to_column) == Square::unvisited &&
               at(row + move.down / 2, column + move.right / 2) != Square::obstacle;
    }

    int rows_;
    int columns_;
    std::vector<Square> squares_;
};

}  // namespace

int main() {
    int rows = 0;
    int columns = 0;
    int obstacles = 0;
    while (std::cin >> rows >> columns >> obstacles && obstacles != -1) {
        Board board(rows, columns);
        for (int read = 0; read < obstacles; ++read) {
            int row = 0;
            int column = 0;
            std::cin >> row >> column;
            board.at(row, column) = Square::obstacle;
        }
        std::cout << board.count_paths(1, 1, rows * columns - obstacles - 1) << '\n';
    }
}
