#include <cstdio>
#define ROW(k, inner) if (n == k) ++total; else for (int b = 1, c = C, l = L, r = R; b < 1 << n; b *= 2) \
    if (!((c | l | r) & b)) { int C = c | b, L = (l | b) << 1, R = (r | b) >> 1; inner }
int main() {
    int n;
    scanf("%d", &n);
    int total = 0, C = 0, L = 0, R = 0;
    ROW(0, ROW(1, ROW(2, ROW(3, ROW(4, ROW(5, ROW(6, ROW(7, ROW(8, ++total;)))))))))
    printf("%d\n", total);
}
