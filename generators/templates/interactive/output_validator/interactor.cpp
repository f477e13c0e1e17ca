// interactor INPUT ANSWER FEEDBACK_DIR
//
// Its stdout is the solution's stdin, and the other way round. It exits with 42 to accept and with 43 to
// reject. Any other ending is a judge error, so it must survive whatever a solution prints.
#include <cstdio>
#include <cstdlib>

constexpr int most_guesses = 10;
const char* feedback_folder = nullptr;

[[noreturn]] void reject(const char* reason) {
    char path[4096];
    std::snprintf(path, sizeof path, "%s/judgemessage.txt", feedback_folder);
    std::fputs(reason, std::fopen(path, "w"));
    std::exit(43);
}

void say(const char* reply) {
    std::puts(reply);
    std::fflush(stdout);
}

long read_guess(int highest) {
    char word[16] = "";
    if (std::scanf("%15s", word) != 1) {
        reject("the solution ended before it found the number");
    }
    char* end = nullptr;
    const long guess = std::strtol(word, &end, 10);
    if (*end != '\0' || guess < 1 || guess > highest) {
        reject("a guess must be an integer from 1 to n");
    }
    return guess;
}

int main(int, char** argv) {
    feedback_folder = argv[3];
    int highest = 0;
    int secret = 0;
    std::fscanf(std::fopen(argv[1], "r"), "%d %d", &highest, &secret);
    std::printf("%d\n", highest);
    std::fflush(stdout);
    for (int guesses = 0; guesses < most_guesses; ++guesses) {
        const long guess = read_guess(highest);
        if (guess == secret) {
            say("correct");
            if (char more = 0; std::scanf(" %c", &more) == 1) {
                reject("the solution went on after it found the number");
            }
            return 42;
        }
        say(guess < secret ? "higher" : "lower");
    }
    reject("the solution used up its guesses");
}
