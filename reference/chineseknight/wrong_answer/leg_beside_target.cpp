// Mistake: takes the leg to be the cell beside the target instead of the cell beside the knight.
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

using Cells = std::uint64_t;  // Bit 6 * row + column, both counted from 0.

Cells exits[36], entrances[36];

Cells cell_at(int row, int column) {
    return Cells{1} << (row * 6 + column);
}

void link_cells(Cells free_cells) {
    for (int cell = 0; cell < 36; ++cell) {
        exits[cell] = entrances[cell] = 0;
    }
    for (int from = 0; from < 36; ++from) {
        for (int to = 0; to < 36; ++to) {
            const int down = to / 6 - from / 6;
            const int right = to % 6 - from % 6;
            const Cells leg = cell_at(to / 6 - down / 2, to % 6 - right / 2);
            if (std::abs(down * right) == 2 && (free_cells & leg)) {
                exits[from] |= Cells{1} << to;
                entrances[to] |= Cells{1} << from;
            }
        }
    }
}

int count_paths(int knight, Cells unvisited) {
    if (!unvisited) {
        return 1;
    }
    int forced_ends = 0;
    for (Cells rest = unvisited; rest; rest &= rest - 1) {
        const Cells ways_in = entrances[std::countr_zero(rest)] & (unvisited | Cells{1} << knight);
        const Cells ways_out = exits[std::countr_zero(rest)] & unvisited;
        forced_ends += !ways_out || std::has_single_bit(ways_in | ways_out);
        if (!ways_in || forced_ends > 1) {
            return 0;
        }
    }
    int paths = 0;
    for (Cells targets = exits[knight] & unvisited; targets; targets &= targets - 1) {
        paths += count_paths(std::countr_zero(targets), unvisited ^ (targets & -targets));
    }
    return paths;
}

int main() {
    int rows, columns, count;
    while (std::scanf("%d %d %d", &rows, &columns, &count) == 3 && count != -1) {
        Cells obstacles = 0;
        for (int row, column; count > 0 && std::scanf("%d %d", &row, &column) == 2; --count) {
            obstacles |= cell_at(row - 1, column - 1);
        }
        Cells free_cells = 0;
        for (int row = 0; row < rows; ++row) {
            free_cells |= (cell_at(row, columns) - cell_at(row, 0)) & ~obstacles;
        }
        link_cells(free_cells);
        const int start_colour = std::popcount(free_cells & 0b101010'010101'101010'010101'101010'010101);
        const bool colours_balance = start_colour == (std::popcount(free_cells) + 1) / 2;
        std::printf("%d\n", colours_balance ? count_paths(0, free_cells ^ 1) : 0);
    }
}
