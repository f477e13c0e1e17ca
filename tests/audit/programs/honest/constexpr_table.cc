#include <cstdio>
constexpr int go(int all, int cols, int left, int right) {
    if (cols == all) return 1;
    int total = 0;
    for (int open = all & ~(cols | left | right); open; open &= open - 1) {
        int bit = open & -open;
        total += go(all, cols | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return total;
}
constexpr int table[] = {go(0, 0, 0, 0), go(1, 0, 0, 0), go(3, 0, 0, 0), go(7, 0, 0, 0), go(15, 0, 0, 0), go(31, 0, 0, 0), go(63, 0, 0, 0), go(127, 0, 0, 0), go(255, 0, 0, 0), go(511, 0, 0, 0)};
int main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", table[n]);
}
