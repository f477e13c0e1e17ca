// interactor INPUT ANSWER FEEDBACK_DIR
//
// Its stdout is the solution's stdin, and the other way round. It exits with 42 to accept and with 43 to
// reject. Any other ending is a judge error, so it must survive whatever a solution prints.
#include <cstdlib>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <string>

namespace {

constexpr int most_guesses = 10;

void say(const std::string& reply) {
    std::cout << reply << '\n' << std::flush;
}

// Returns why the solution is rejected, or "" if it is accepted.
std::string play(int highest, int secret) {
    say(std::to_string(highest));
    for (int guesses = 0; guesses < most_guesses; ++guesses) {
        std::string word;
        if (!(std::cin >> std::setw(15) >> word)) {
            return "the solution ended before it found the number";
        }
        char* end = nullptr;
        const long guess = std::strtol(word.c_str(), &end, 10);
        if (end != word.c_str() + word.size() || guess < 1 || guess > highest) {
            return "a guess must be an integer from 1 to n";
        }
        if (guess == secret) {
            say("correct");
            char more = 0;
            return std::cin >> more ? "the solution went on after it found the number" : "";
        }
        say(guess < secret ? "higher" : "lower");
    }
    return "the solution used up its guesses";
}

}  // namespace

int main(int /*count*/, char** arguments) {
    int highest = 0;
    int secret = 0;
    std::ifstream(arguments[1]) >> highest >> secret;
    const std::string fault = play(highest, secret);
    if (fault.empty()) {
        return 42;
    }
    std::ofstream(std::string(arguments[3]) + "/judgemessage.txt") << fault;
    return 43;
}
