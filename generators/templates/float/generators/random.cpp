// random SEED COUNT LOW HIGH
//
// Prints COUNT numbers from LOW to HIGH. The judge supplies the header.
#include <cstdio>
#include <cstdlib>

#include "judge_random.hpp"

int main(int argc, char** argv) {
    if (argc != 5) {
        std::fputs("usage: random SEED COUNT LOW HIGH\n", stderr);
        return 1;
    }
    judge::Random random(argv[1]);
    const int count = std::atoi(argv[2]);
    std::printf("%d\n", count);
    for (int left = count; left > 0; --left) {
        std::printf("%d%c", random.between(std::atoi(argv[3]), std::atoi(argv[4])), left > 1 ? ' ' : '\n');
    }
}
