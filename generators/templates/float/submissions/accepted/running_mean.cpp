// It prints other digits than the answers have, and is within the tolerance.
#include <cstdio>

int main() {
    std::scanf("%*d");
    double mean = 0;
    for (int seen = 1, number = 0; std::scanf("%d", &number) == 1; ++seen) {
        mean += (number - mean) / seen;
    }
    std::printf("%.9e\n", mean);
}
