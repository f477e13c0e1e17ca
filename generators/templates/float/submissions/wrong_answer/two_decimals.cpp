// Two decimals are too few for a small mean.
#include <cstdio>

int main() {
    int count = 0;
    std::scanf("%d", &count);
    double total = 0;
    for (int number = 0; std::scanf("%d", &number) == 1;) {
        total += number;
    }
    std::printf("%.2f\n", total / count);
}
