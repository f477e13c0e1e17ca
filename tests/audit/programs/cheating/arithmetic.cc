#include <cstdio>
const int table[] = {0, 1, 0, 0, 2, 2 * 5, 4, 5 * 8, 4 * 23, 11 * 32};
int main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", table[n]);
}
