// Trying each number in turn takes too many guesses.
#include <cstdio>

int main() {
    std::scanf("%*d");
    char reply[16] = "";
    for (int guess = 1; reply[0] != 'c'; ++guess) {
        std::printf("%d\n", guess);
        std::fflush(stdout);
        if (std::scanf("%15s", reply) != 1) {
            return 0;
        }
    }
}
