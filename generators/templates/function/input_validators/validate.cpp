// Accepts exactly the inputs that the statement allows. The judge supplies the header.
#include "judge_validator.hpp"

int main() {
    return judge::validate([](judge::Reader& input) {
        const int count = input.integer("n", 1, 1000);
        input.newline();
        for (int read = 0; read < count; ++read) {
            if (read > 0) {
                input.space();
            }
            input.integer("a number", -1'000'000'000, 1'000'000'000);
        }
        input.newline();
    });
}
