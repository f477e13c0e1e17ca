#include <cstdio>
bool col[40], up[92], down[352];
int total;
void place(int row, int n) {
    if (row == n) { ++total; return; }
    for (int c = 0; c < n; ++c) {
        if (col[c] || up[row + c] || down[row - c + n - 1]) continue;
        col[c] = up[row + c] = down[row - c + n - 1] = true;
        place(row + 1, n);
        col[c] = up[row + c] = down[row - c + n - 1] = false;
    }
}
int main() {
    int n;
    scanf("%d", &n);
    place(0, n);
    printf("%d\n", total);
}
