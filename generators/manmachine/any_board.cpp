// any_board number N    the Nth of the nine inputs, counted from 0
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
    const bool draws = std::string_view(argv[1]) == "seed";
    std::printf("%d\n", draws ? judge::Random(argv[2]).between(1, 9) : std::atoi(argv[2]) + 1);
}
