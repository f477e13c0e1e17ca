// A solution has one queen in each row and column, so it is a permutation. Tests the diagonals of all N!.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <numeric>
#include <vector>

namespace {

bool any_two_share_a_diagonal(const std::vector<std::size_t>& column_in_row) {
    for (std::size_t lower = 0; lower < column_in_row.size(); ++lower) {
        for (std::size_t upper = 0; upper < lower; ++upper) {
            if (column_in_row[upper] + upper == column_in_row[lower] + lower ||
                column_in_row[upper] + lower == column_in_row[lower] + upper) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

int main() {
    std::size_t size = 0;
    std::cin >> size;

    std::vector<std::size_t> column_in_row(size);
    std::iota(column_in_row.begin(), column_in_row.end(), std::size_t{0});
    int solutions = 0;
    do {
        if (!any_two_share_a_diagonal(column_in_row)) {
            ++solutions;
        }
    } while (std::ranges::next_permutation(column_in_row).found);
    std::cout << solutions << '\n';
}
