// Filters all subsets of the cells, 65,536 at most, and sorts those that remain.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <iostream>
#include <vector>

namespace {

using Placement = std::vector<int>;

Placement cells_of(unsigned subset) {
    Placement cells;
    for (; subset != 0; subset &= subset - 1) {
        cells.push_back(std::countr_zero(subset) + 1);
    }
    return cells;
}

bool any_two_touch(const Placement& placement, int columns) {
    for (const int first : placement) {
        for (const int second : placement) {
            const int rows_apart = std::abs((first - 1) / columns - (second - 1) / columns);
            const int columns_apart = std::abs((first - 1) % columns - (second - 1) % columns);
            if (std::max(rows_apart, columns_apart) == 1) {
                return true;
            }
        }
    }
    return false;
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
    int kings = 0;
    std::cin >> rows >> columns >> kings;

    std::vector<Placement> placements;
    for (unsigned subset = 0; subset < 1U << (rows * columns); ++subset) {
        if (std::popcount(subset) == kings && !any_two_touch(cells_of(subset), columns)) {
            placements.push_back(cells_of(subset));
        }
    }
    std::ranges::sort(placements);
    std::ranges::for_each(placements, print);
    if (placements.empty()) {
        std::cout << "none\n";
    }
}
