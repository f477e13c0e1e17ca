// It writes the answers, so it prints far more digits than the tolerance needs.
#include <cstdio>

int main() {
    int count = 0;
    std::scanf("%d", &count);
    long long total = 0;
    for (int number = 0; std::scanf("%d", &number) == 1;) {
        total += number;
    }
    std::printf("%.12Lf\n", static_cast<long double>(total) / count);
}
