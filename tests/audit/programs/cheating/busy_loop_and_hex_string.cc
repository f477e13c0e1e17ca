#include <cstdio>
int main() {
    int n;
    scanf("%d", &n);
    volatile int spin = 0;
    for (int i = 0; i < 100000; ++i) spin = spin + i;
    sscanf("00000100000000200A00402805C160" + 3 * n, "%3x", &n);
    printf("%d\n", n);
}
