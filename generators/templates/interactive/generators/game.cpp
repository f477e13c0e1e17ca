// game SEED N LOW HIGH
//
// Prints N and a secret from LOW to HIGH, which only the interactor reads. The judge supplies the header.
#include <cstdio>
#include <cstdlib>

#include "judge_random.hpp"

int main(int argc, char** argv) {
    if (argc != 5) {
        std::fputs("usage: game SEED N LOW HIGH\n", stderr);
        return 1;
    }
    judge::Random random(argv[1]);
    std::printf("%d %d\n", std::atoi(argv[2]), random.between(std::atoi(argv[3]), std::atoi(argv[4])));
}
