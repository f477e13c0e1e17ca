// stress_boards SEED
//
// Prints a few random boards that are quick to solve, of any size and mostly with a path where that can be.
#include <cstdio>

#include "judge_random.hpp"
#include "random_boards.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: stress_boards SEED\n", stderr);
        return 1;
    }
    judge::Random random(argv[1]);
    // A large board with a path takes a hundred times as long to find, so few inputs hold one.
    if (random.chance(1, 100)) {
        chineseknight::print_test(random, 1, {.low = 5, .high = 6}, {.low = 5, .high = 6}, 300'000);
    } else if (random.chance(1, 3)) {
        chineseknight::print_test(random, 2, {.low = 1, .high = 6}, {.low = 1, .high = 6}, 300);
    } else {
        chineseknight::print_test(random, 2, {.low = 3, .high = 5}, {.low = 3, .high = 5}, 3'000);
    }
}
