// validate [any_weight]
//
// Checks the format, the rules of a board, and what the statement promises about the size of a test. With
// any_weight the promise is left out, so that the fast solutions can be compared on boards too heavy to be
// tests.
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "board.hpp"
#include "judge_validator.hpp"

namespace {

using chineseknight::Board;
using chineseknight::max_obstacles;
using chineseknight::max_side;

constexpr int terminator = -1;

struct Field {
    judge::Position where;
    int value;
};

// The range of a board's numbers is only known once the third has shown that the line is no terminator.
Field read_field(judge::Reader& input, const std::string& name) {
    const judge::Position where = input.position();
    return {.where = where, .value = input.integer(name)};
}

void require_from_one_to(int highest, const std::string& name, Field field) {
    if (field.value < 1 || field.value > highest) {
        throw judge::InvalidInput(field.where, name + " must be from 1 to " + std::to_string(highest) +
                                                   ", found " + std::to_string(field.value));
    }
}

Board read_obstacles(judge::Reader& input, int rows, int columns, int count) {
    Board board{.rows = rows, .columns = columns, .obstacles = {}};
    std::set<std::pair<int, int>> obstacles;
    for (int read = 0; read < count; ++read) {
        const judge::Position where = input.position();
        const int row = input.integer("an obstacle's row", 1, rows);
        input.space();
        const int column = input.integer("an obstacle's column", 1, columns);
        input.newline();
        if (row == 1 && column == 1) {
            throw judge::InvalidInput(where, "an obstacle is on the start, (1, 1)");
        }
        if (!obstacles.emplace(row, column).second) {
            throw judge::InvalidInput(where, "this cell already holds an obstacle");
        }
        board.obstacles.push_back({.row = row, .column = column});
    }
    return board;
}

void require_promise(const std::vector<std::pair<judge::Position, Board>>& boards) {
    if (boards.size() > chineseknight::promised_boards) {
        throw judge::InvalidInput(boards[chineseknight::promised_boards].first,
                                  "a test has at most 100 boards");
    }
    int steps_left = chineseknight::promised_steps;
    for (const auto& [where, board] : boards) {
        steps_left -= chineseknight::PlainSearch(board, steps_left).steps();
        if (steps_left < 0) {
            throw judge::InvalidInput(where, "with this board the test has over 40 million partial paths");
        }
    }
}

std::vector<std::pair<judge::Position, Board>> read_boards(judge::Reader& input) {
    std::vector<std::pair<judge::Position, Board>> boards;
    while (true) {
        const Field rows = read_field(input, "m");
        input.space();
        const Field columns = read_field(input, "n");
        input.space();
        const Field obstacles = read_field(input, "k");
        input.newline();
        if (obstacles.value == terminator) {
            if (boards.empty()) {
                throw judge::InvalidInput(rows.where, "expected a board before the terminator");
            }
            return boards;
        }
        require_from_one_to(max_side, "m", rows);
        require_from_one_to(max_side, "n", columns);
        require_from_one_to(max_obstacles, "k", obstacles);
        boards.emplace_back(rows.where, read_obstacles(input, rows.value, columns.value, obstacles.value));
    }
}

}  // namespace

int main(int argc, char** argv) {
    const bool any_weight = argc > 1 && std::string_view(argv[1]) == "any_weight";
    return judge::validate([&](judge::Reader& input) {
        const auto boards = read_boards(input);
        if (!any_weight) {
            require_promise(boards);
        }
    });
}
