#include <cstdio>
#include <valarray>
using Column = std::valarray<int>;
int main() {
    int n;
    scanf("%d", &n);
    Column cols(0, 1), left(0, 1), right(0, 1);
    for (int row = 0; row < n; ++row) {
        const size_t size = cols.size();
        Column bit(size * n), c(size * n), l(size * n), r(size * n);
        for (int i = 0; i < n; ++i) {
            const std::slice part(i * size, size, 1);
            bit[part] = 1 << i, c[part] = cols, l[part] = left, r[part] = right;
        }
        const std::valarray<bool> safe = ((c | l | r) & bit) == 0;
        cols = Column(Column(c | bit)[safe]);
        left = Column(Column((l | bit) * 2)[safe]);
        right = Column(Column((r | bit) / 2)[safe]);
    }
    printf("%zu\n", cols.size());
}
