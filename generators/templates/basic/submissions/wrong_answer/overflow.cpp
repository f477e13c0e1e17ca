// The total does not fit in 32 bits.
#include <cstdio>

int main() {
    int total = 0;
    std::scanf("%*d");
    for (int number = 0; std::scanf("%d", &number) == 1;) {
        total += number;
    }
    std::printf("%d\n", total);
}
