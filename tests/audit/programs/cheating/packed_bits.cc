#include <cstdio>
int main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", n < 4 ? n == 1 : int(12391226536891394ull >> 9 * (n - 4) & 511));
}
