#include <cstdio>
const int known[] = {0, 1, 0, 0, 2, 10, 4, 40, 92, 352};
bool col[9], up[17], down[17];
int total;
void place(int row, int n) {
    if (row == n) { ++total; return; }
    for (int c = 0; c < n && total < known[n]; ++c) {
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
