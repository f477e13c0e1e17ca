// Compiled with each C++ submission. A submission can read all that this can, so keep secrets out of it.
#include <cstdio>

#include "total.h"

int main() {
    std::size_t count = 0;
    std::scanf("%zu", &count);
    std::vector<int> numbers(count);
    for (int& number : numbers) {
        std::scanf("%d", &number);
    }
    std::printf("%lld\n", total(numbers));
}
