// Backtracking over bit masks. A colour count settles most boards at once, and a path is abandoned as soon
// as some cell cannot be entered or two cells could only be visited last.
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

using Cells = std::uint64_t;  // Bit 6 * row + column, both counted from 0.

constexpr int max_side = 6;
constexpr int max_cells = max_side * max_side;

Cells cell_at(int row, int column) {
    return Cells{1} << (row * max_side + column);
}

unsigned first_of(Cells cells) {
    return static_cast<unsigned>(std::countr_zero(cells));
}

Cells without_first(Cells cells) {
    return cells & (cells - 1);
}

class Search {
public:
    explicit Search(Cells free_cells) : free_cells_(free_cells) {
        for (Cells origins = free_cells; origins != 0; origins = without_first(origins)) {
            for (Cells targets = free_cells; targets != 0; targets = without_first(targets)) {
                link_if_legal(first_of(origins), first_of(targets));
            }
        }
    }

    int count_paths() const { return colours_balance() ? count_from(0, without_first(free_cells_)) : 0; }

private:
    void link_if_legal(unsigned origin, unsigned target) {
        const int row = static_cast<int>(origin) / max_side;
        const int column = static_cast<int>(origin) % max_side;
        const int down = static_cast<int>(target) / max_side - row;
        const int right = static_cast<int>(target) % max_side - column;
        if (std::abs(down * right) == 2 && (free_cells_ & cell_at(row + down / 2, column + right / 2)) != 0) {
            exits_[origin] |= Cells{1} << target;
            entrances_[target] |= Cells{1} << origin;
        }
    }

    // Every move changes colour, so the start's colour has half of the cells, rounded up.
    bool colours_balance() const {
        constexpr Cells start_colour = 0b101010'010101'101010'010101'101010'010101;
        return std::popcount(free_cells_ & start_colour) == (std::popcount(free_cells_) + 1) / 2;
    }

    bool is_hopeless(unsigned knight, Cells unvisited) const {
        int forced_ends = 0;
        for (Cells rest = unvisited; rest != 0; rest = without_first(rest)) {
            const Cells ways_in = entrances_[first_of(rest)] & (unvisited | Cells{1} << knight);
            const Cells ways_out = exits_[first_of(rest)] & unvisited;
            // Passing through a cell takes two different neighbours.
            if (ways_out == 0 || without_first(ways_in | ways_out) == 0) {
                ++forced_ends;
            }
            if (ways_in == 0 || forced_ends > 1) {
                return true;
            }
        }
        return false;
    }

    int count_from(unsigned knight, Cells unvisited) const {
        if (unvisited == 0) {
            return 1;
        }
        if (is_hopeless(knight, unvisited)) {
            return 0;
        }
        int paths = 0;
        for (Cells targets = exits_[knight] & unvisited; targets != 0; targets = without_first(targets)) {
            const unsigned target = first_of(targets);
            paths += count_from(target, unvisited ^ (Cells{1} << target));
        }
        return paths;
    }

    Cells free_cells_;
    std::array<Cells, max_cells> exits_{};
    std::array<Cells, max_cells> entrances_{};
};

Cells read_free_cells(int rows, int columns, int obstacles) {
    Cells free_cells = 0;
    for (int row = 0; row < rows; ++row) {
        free_cells |= cell_at(row, columns) - cell_at(row, 0);
    }
    int row = 0;
    int column = 0;
    for (int read = 0; read < obstacles && std::scanf("%d %d", &row, &column) == 2; ++read) {
        free_cells ^= cell_at(row - 1, column - 1);
    }
    return free_cells;
}

}  // namespace

int main() {
    int rows = 0;
    int columns = 0;
    int obstacles = 0;
    while (std::scanf("%d %d %d", &rows, &columns, &obstacles) == 3 && obstacles != -1) {
        std::printf("%d\n", Search(read_free_cells(rows, columns, obstacles)).count_paths());
    }
}
