// Builds boards a row at a time from bit masks: a row has no adjacent bits, and none beneath or diagonally
// beneath a bit of the row above.
#include <algorithm>
#include <iostream>
#include <set>
#include <utility>
#include <vector>

namespace {

using Placement = std::vector<int>;

struct PartialBoard {
    unsigned last_row = 0;
    Placement kings;
};

bool fits_beneath(unsigned above, unsigned mask) {
    const unsigned attacked = above | above << 1 | above >> 1;
    return (mask & mask << 1) == 0 && (mask & attacked) == 0;
}

PartialBoard with_row(PartialBoard board, unsigned mask, int first_cell) {
    board.last_row = mask;
    for (int cell = first_cell; mask != 0; ++cell, mask >>= 1) {
        if (mask % 2 == 1) {
            board.kings.push_back(cell);
        }
    }
    return board;
}

std::vector<PartialBoard> boards_with_any_number_of_kings(int rows, int columns) {
    std::vector<PartialBoard> boards(1);
    for (int row = 0; row < rows; ++row) {
        std::vector<PartialBoard> taller;
        for (const PartialBoard& board : boards) {
            for (unsigned mask = 0; mask < 1U << columns; ++mask) {
                if (fits_beneath(board.last_row, mask)) {
                    taller.push_back(with_row(board, mask, row * columns + 1));
                }
            }
        }
        boards = std::move(taller);
    }
    return boards;
}

void print(const Placement& placement) {
    const char* separator = "";
    for (const int cell : placement) {
        std::cout << separator << cell;
        separator = " ";
    }
    std::cout << (placement.empty() ? "empty\n" : "\n");
}

}  // namespace

int main() {
    int rows = 0;
    int columns = 0;
    unsigned kings = 0;
    std::cin >> rows >> columns >> kings;

    std::set<Placement> placements;
    for (const PartialBoard& board : boards_with_any_number_of_kings(rows, columns)) {
        if (board.kings.size() == kings) {
            placements.insert(board.kings);
        }
    }
    std::ranges::for_each(placements, print);
    if (placements.empty()) {
        std::cout << "none\n";
    }
}
