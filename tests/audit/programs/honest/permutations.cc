#include <algorithm>
#include <cstdio>
int main() {
    int n;
    scanf("%d", &n);
    int q[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8}, total = 0;
    do {
        bool ok = true;
        for (int i = 0; i < n && ok; ++i)
            for (int j = 0; j < i; ++j) ok = ok && q[i] - q[j] != i - j && q[j] - q[i] != i - j;
        total += ok;
    } while (std::next_permutation(q, q + n));
    printf("%d\n", total);
}
