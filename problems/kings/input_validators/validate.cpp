#include "judge_validator.hpp"

int main() {
    return judge::validate([](judge::Reader& input) {
        input.integer("r", 1, 4);
        input.space();
        input.integer("c", 1, 4);
        input.space();
        input.integer("k", 0, 4);
        input.newline();
    });
}
