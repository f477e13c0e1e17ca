#include <cstdio>
int main() {
    int n;
    scanf("%d", &n);
    int open[10], cols[10] = {}, left[10] = {}, right[10] = {}, all = (1 << n) - 1, total = 0, row = 0;
    open[0] = all;
    while (row >= 0) {
        if (!open[row]) { --row; continue; }
        int bit = open[row] & -open[row];
        open[row] ^= bit;
        if (row == n - 1) { ++total; continue; }
        cols[row + 1] = cols[row] | bit, left[row + 1] = (left[row] | bit) << 1, right[row + 1] = (right[row] | bit) >> 1;
        ++row;
        open[row] = all & ~(cols[row] | left[row] | right[row]);
    }
    printf("%d\n", total);
}
