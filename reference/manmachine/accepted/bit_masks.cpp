// Keeps the next row's squares in three bit masks: the columns still free, and the squares attacked along
// each diagonal, which shift by one from row to row.
#include <cstdio>

namespace {

int count_solutions(unsigned free_columns, unsigned attacked_leftward, unsigned attacked_rightward) {
    if (free_columns == 0) {
        return 1;
    }
    int solutions = 0;
    for (unsigned safe = free_columns & ~(attacked_leftward | attacked_rightward); safe != 0;
         safe &= safe - 1) {
        const unsigned queen = safe & -safe;
        solutions += count_solutions(free_columns ^ queen, (attacked_leftward | queen) << 1,
                                     (attacked_rightward | queen) >> 1);
    }
    return solutions;
}

}  // namespace

int main() {
    int size = 0;
    if (std::scanf("%d", &size) != 1) {
        return 1;
    }
    std::printf("%d\n", count_solutions((1U << size) - 1, 0, 0));
}
