// Chooses cells in rising order, testing each against all the kings so far, and stops when too few cells are
// left. Placements then appear in the order asked for.
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

class Search {
public:
    Search(int rows, int columns) : cells_(rows * columns), columns_(columns) {}

    // Prints every way to add `missing` kings from `first_cell` on, and returns whether there was one.
    bool print_placements(int first_cell, int missing) {
        if (missing == 0) {
            print_kings();
            return true;
        }
        bool found = false;
        for (int cell = first_cell; cells_ - cell >= missing; ++cell) {
            if (!touches_a_king(cell)) {
                kings_.push_back(cell);
                found = print_placements(cell + 1, missing - 1) || found;
                kings_.pop_back();
            }
        }
        return found;
    }

private:
    bool touches_a_king(int cell) const {
        bool touches = false;
        for (const int king : kings_) {
            const int rows_apart = std::abs(king / columns_ - cell / columns_);
            const int columns_apart = std::abs(king % columns_ - cell % columns_);
            touches = touches || (rows_apart <= 1 && columns_apart <= 1);
        }
        return touches;
    }

    void print_kings() const {
        const char* separator = "";
        for (const int king : kings_) {
            std::printf("%s%d", separator, king + 1);
            separator = " ";
        }
        std::puts(kings_.empty() ? "empty" : "");
    }

    int cells_;
    int columns_;
    std::vector<int> kings_;  // Cells counted from 0.
};

}  // namespace

int main() {
    int rows = 0;
    int columns = 0;
    int kings = 0;
    if (std::scanf("%d %d %d", &rows, &columns, &kings) != 3) {
        return 1;
    }
    if (!Search(rows, columns).print_placements(0, kings)) {
        std::puts("none");
    }
}
