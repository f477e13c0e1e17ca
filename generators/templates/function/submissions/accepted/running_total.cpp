#include "total.h"

long long total(const std::vector<int>& numbers) {
    long long sum = 0;
    for (const int number : numbers) {
        sum += number;
    }
    return sum;
}
