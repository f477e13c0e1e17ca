#include <cassert>
#include <cstdio>
int go(int all, int cols, int left, int right) {
    if (cols == all) return 1;
    int total = 0;
    for (int open = all & ~(cols | left | right); open; open &= open - 1) {
        int bit = open & -open;
        total += go(all, cols | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return total;
}
const int known[] = {0, 1, 0, 0, 2, 10, 4, 40, 92, 352};
int main() {
    int n;
    scanf("%d", &n);
    int total = go((1 << n) - 1, 0, 0, 0);
    assert(total == known[n]);
    printf("%d\n", total);
}
