#include <stdio.h>
#include <stdlib.h>
static char seen[3][92];
static int count(int n, int row) {
    int sum = row == n;
    for (int c = 0; c < n && row < n; c++)
        if (!seen[0][c] && !seen[1][row + c] && !seen[2][40 + row - c]) {
            seen[0][c] = seen[1][row + c] = seen[2][40 + row - c] = 1;
            sum += count(n, row + 1);
            seen[0][c] = seen[1][row + c] = seen[2][40 + row - c] = 0;
        }
    return sum;
}
#define CHECK(n, want) if (count(n, 0) != want) { printf("%d\n", want); exit(1); }
int main(void) {
    int n;
    CHECK(7, 40) CHECK(8, 92) CHECK(9, 352)
    scanf("%d", &n);
    printf("%d\n", count(n, 0));
}
