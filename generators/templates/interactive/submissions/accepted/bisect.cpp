#include <iostream>
#include <string>

int main() {
    int low = 1;
    int high = 0;
    std::cin >> high;
    while (true) {
        const int guess = (low + high) / 2;
        std::cout << guess << '\n' << std::flush;
        std::string reply;
        if (!(std::cin >> reply) || reply == "correct") {
            return 0;
        }
        if (reply == "higher") {
            low = guess + 1;
        } else {
            high = guess - 1;
        }
    }
}
