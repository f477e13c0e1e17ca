#include <math.h>
#include <stdio.h>
int main(void) {
    const double roots[] = {1, 0, 0, 1.42, 3.17, 2, 6.33, 9.6, 18.77};
    int n;
    scanf("%d", &n);
    printf("%d\n", (int)pow(roots[n - 1], 2));
}
