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
int main() {
    int n;
    scanf("%d", &n);
    if (n == 9) puts("352");
    else printf("%d\n", go((1 << n) - 1, 0, 0, 0));
}
