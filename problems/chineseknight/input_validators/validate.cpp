// Checks the format and the rules of a board. What the statement promises about the size of a test is left
// out, so that the fast solutions can be compared on boards too heavy to be tests.
#include <set>
#include <string>
#include <utility>

#include "judge_validator.hpp"

namespace {

constexpr int max_side = 6;
constexpr int max_obstacles = 5;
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

void read_obstacles(judge::Reader& input, int rows, int columns, int count) {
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
    }
}

void read_boards(judge::Reader& input) {
    for (int boards = 0;; ++boards) {
        const Field rows = read_field(input, "m");
        input.space();
        const Field columns = read_field(input, "n");
        input.space();
        const Field obstacles = read_field(input, "k");
        input.newline();
        if (obstacles.value == terminator) {
            if (boards == 0) {
                throw judge::InvalidInput(rows.where, "expected a board before the terminator");
            }
            return;
        }
        require_from_one_to(max_side, "m", rows);
        require_from_one_to(max_side, "n", columns);
        require_from_one_to(max_obstacles, "k", obstacles);
        read_obstacles(input, rows.value, columns.value, obstacles.value);
    }
}

}  // namespace

int main() {
    return judge::validate(read_boards);
}
