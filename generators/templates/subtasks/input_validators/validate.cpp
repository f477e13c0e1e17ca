// Accepts exactly the inputs that the statement allows. The judge supplies the header.
// A subtask's test_group.yaml may give the largest size of a number as an argument.
#include <cstdlib>

#include "judge_validator.hpp"

int main(int argc, char** argv) {
    const int largest = argc > 1 ? std::atoi(argv[1]) : 1'000'000'000;
    return judge::validate([&](judge::Reader& input) {
        const int count = input.integer("n", 1, 1000);
        input.newline();
        for (int read = 0; read < count; ++read) {
            if (read > 0) {
                input.space();
            }
            input.integer("a number", -largest, largest);
        }
        input.newline();
    });
}
