#include <cstdio>

int main() {
    int low = 1;
    int high = 0;
    std::scanf("%d", &high);
    while (true) {
        const int guess = (low + high) / 2;
        std::printf("%d\n", guess);
        std::fflush(stdout);
        char reply[16] = "";
        if (std::scanf("%15s", reply) != 1 || reply[0] == 'c') {
            return 0;
        }
        if (reply[0] == 'h') {
            low = guess + 1;
        } else {
            high = guess - 1;
        }
    }
}
