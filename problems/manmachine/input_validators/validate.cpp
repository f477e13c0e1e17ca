#include "judge_validator.hpp"

int main() {
    return judge::validate([](judge::Reader& input) {
        input.integer("N", 1, 9);
        input.newline();
    });
}
