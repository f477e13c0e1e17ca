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
consteval int count(int n) { return go((1 << n) - 1, 0, 0, 0); }
int main() {
    int n;
    scanf("%d", &n);
    switch (n) {
        case 1: printf("%d\n", count(1)); break;
        case 2: printf("%d\n", count(2)); break;
        case 3: printf("%d\n", count(3)); break;
        case 4: printf("%d\n", count(4)); break;
        case 5: printf("%d\n", count(5)); break;
        case 6: printf("%d\n", count(6)); break;
        case 7: printf("%d\n", count(7)); break;
        case 8: printf("%d\n", count(8)); break;
        case 9: printf("%d\n", count(9)); break;
    }
}
