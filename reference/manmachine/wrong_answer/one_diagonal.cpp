// Mistake: guards the diagonals that run down to the right, and forgets those that run down to the left.
#include <cstdio>

int size;
bool column_taken[9];
bool diagonal_taken[17];

int count_solutions(int row) {
    if (row == size) {
        return 1;
    }
    int solutions = 0;
    for (int column = 0; column < size; ++column) {
        const int diagonal = row - column + size - 1;
        if (!column_taken[column] && !diagonal_taken[diagonal]) {
            column_taken[column] = diagonal_taken[diagonal] = true;
            solutions += count_solutions(row + 1);
            column_taken[column] = diagonal_taken[diagonal] = false;
        }
    }
    return solutions;
}

int main() {
    if (std::scanf("%d", &size) == 1) {
        std::printf("%d\n", count_solutions(0));
    }
}
