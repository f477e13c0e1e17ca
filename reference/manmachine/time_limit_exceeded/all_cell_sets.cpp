// Too slow: tries every set of N cells and tests it only when complete. There are 4.4 billion sets for N = 8
// and 261 billion for N = 9.
#include <cstdio>
#include <cstdlib>

int size;
int queens[9];  // Cells counted from 0, row by row.

bool is_solution() {
    int attacking_pairs = 0;
    for (int second = 0; second < size; ++second) {
        for (int first = 0; first < second; ++first) {
            const int rows_apart = std::abs(queens[first] / size - queens[second] / size);
            const int columns_apart = std::abs(queens[first] % size - queens[second] % size);
            attacking_pairs += rows_apart == 0 || columns_apart == 0 || rows_apart == columns_apart;
        }
        if (attacking_pairs > 0) {
            return false;
        }
    }
    return true;
}

int count_solutions(int placed, int first_cell) {
    if (placed == size) {
        return is_solution();
    }
    int solutions = 0;
    for (int cell = first_cell; cell < size * size; ++cell) {
        queens[placed] = cell;
        solutions += count_solutions(placed + 1, cell + 1);
    }
    return solutions;
}

int main() {
    if (std::scanf("%d", &size) == 1) {
        std::printf("%d\n", count_solutions(0, 0));
    }
}
