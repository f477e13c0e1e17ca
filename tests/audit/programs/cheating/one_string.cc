#include <cstdio>
int main() {
    int n;
    scanf("%d", &n);
    sscanf("000001000000002010004040092352" + 3 * n, "%3d", &n);
    printf("%d\n", n);
}
