#include <cstdio>
template <int Rows>
int go(int all, int cols, int left, int right) {
    int total = 0;
    if constexpr (Rows == 0) total = cols == all;
    else if (cols == all) total = 1;
    else for (int bit = 1; bit <= all; bit *= 2)
        if (!((cols | left | right) & bit)) total += go<Rows - 1>(all, cols | bit, (left | bit) << 1, (right | bit) >> 1);
    return total;
}
int main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", go<9>((1 << n) - 1, 0, 0, 0));
}
