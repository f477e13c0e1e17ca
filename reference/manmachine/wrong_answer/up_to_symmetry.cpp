// Mistake: counts a solution, its rotations and its reflections as one.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <vector>

using Queens = std::vector<int>;  // The column of the queen in each row.

int size;

bool is_solution(const Queens& queens) {
    for (int lower = 0; lower < size; ++lower) {
        for (int upper = 0; upper < lower; ++upper) {
            if (std::abs(queens[lower] - queens[upper]) == lower - upper) {
                return false;
            }
        }
    }
    return true;
}

Queens quarter_turn(const Queens& queens) {
    Queens turned(size);
    for (int row = 0; row < size; ++row) {
        turned[queens[row]] = size - 1 - row;
    }
    return turned;
}

bool is_least_of_its_images(const Queens& queens) {
    Queens image = queens;
    for (int turn = 0; turn < 4; ++turn) {
        image = quarter_turn(image);
        if (image < queens || Queens(image.rbegin(), image.rend()) < queens) {
            return false;
        }
    }
    return true;
}

int main() {
    if (std::scanf("%d", &size) != 1) {
        return 1;
    }
    Queens queens(size);
    std::iota(queens.begin(), queens.end(), 0);
    int solutions = 0;
    do {
        solutions += is_solution(queens) && is_least_of_its_images(queens);
    } while (std::next_permutation(queens.begin(), queens.end()));
    std::printf("%d\n", solutions);
}
