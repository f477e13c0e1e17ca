// any_board number N    the Nth of the 80 inputs, counted from 0
// any_board seed SEED   a random one
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "judge_random.hpp"

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: any_board number N, or any_board seed SEED\n", stderr);
        return 1;
    }
    const int number =
        std::string_view(argv[1]) == "seed" ? judge::Random(argv[2]).between(0, 79) : std::atoi(argv[2]);
    std::printf("%d %d %d\n", number / 20 + 1, number / 5 % 4 + 1, number % 5);
}
