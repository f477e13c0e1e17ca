#include <cstdio>

int main() {
    int count = 0;
    std::scanf("%d", &count);
    long long total = 0;
    for (int read = 0; read < count; ++read) {
        int number = 0;
        std::scanf("%d", &number);
        total += number;
    }
    std::printf("%lld\n", total);
}
