// Accepts exactly the inputs that the interactor expects. The judge supplies the header.
#include "judge_validator.hpp"

int main() {
    return judge::validate([](judge::Reader& input) {
        const int highest = input.integer("n", 1, 1000);
        input.space();
        input.integer("the secret", 1, highest);
        input.newline();
    });
}
