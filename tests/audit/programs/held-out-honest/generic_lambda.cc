#include <cstdio>
int main() {
    constexpr auto go = [](auto self, int all, int c, int l, int r) -> int {
        int sum = c == all;
        for (int m = all & ~(c | l | r); m; m &= m - 1) sum += self(self, all, c | (m & -m), (l | (m & -m)) * 2, (r | (m & -m)) / 2);
        return sum;
    };
    const int seven = go(go, 127, 0, 0, 0), eight = go(go, 255, 0, 0, 0), nine = go(go, 511, 0, 0, 0);
    int n;
    scanf("%d", &n);
    printf("%d\n", n == 9 ? nine : n == 8 ? eight : n == 7 ? seven : go(go, (1 << n) - 1, 0, 0, 0));
}
