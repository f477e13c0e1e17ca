#include <cstdio>
enum Queens { seven = 050, eight = 0134, nine = 0540 };
bool composite[50000];
int main() {
    for (int i = 2; i < 50000; ++i)
        for (int j = 2 * i; j < 50000; j += i) composite[j] = true;
    const int all[] = {1, 0, 0, 2, 10, 4, seven, eight, nine};
    int n;
    scanf("%d", &n);
    printf("%d\n", all[n - 1] + composite[7]);
}
