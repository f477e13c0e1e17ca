// Places one queen a row, testing each square against the queens above it.
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

// `queens` holds the column of the queen in each row so far; the square is in the next row.
bool is_attacked(const std::vector<int>& queens, int column) {
    int rows_apart = static_cast<int>(queens.size());
    for (const int queen : queens) {
        if (queen == column || std::abs(queen - column) == rows_apart) {
            return true;
        }
        --rows_apart;
    }
    return false;
}

int count_solutions(int size, std::vector<int>& queens) {
    if (std::ssize(queens) == size) {
        return 1;
    }
    int solutions = 0;
    for (int column = 0; column < size; ++column) {
        if (!is_attacked(queens, column)) {
            queens.push_back(column);
            solutions += count_solutions(size, queens);
            queens.pop_back();
        }
    }
    return solutions;
}

}  // namespace

int main() {
    int size = 0;
    if (std::scanf("%d", &size) != 1) {
        return 1;
    }
    std::vector<int> queens;
    std::printf("%d\n", count_solutions(size, queens));
}
