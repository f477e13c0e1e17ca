// One built-in checker as an output validator of the ICPC problem package format.

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <system_error>

#include "../check.hpp"

// No default checker: a build that forgot to choose one must not give verdicts.
#ifndef CHECKER_NAME
#define CHECKER_NAME "(build with -DCHECKER_NAME)"
#endif

namespace {

constexpr int exit_accepted = 42;
constexpr int exit_wrong_answer = 43;
constexpr int exit_judge_error = 1;

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

checkers::Result check_standard_input(const std::string& answer_path,
                                      std::span<const std::string> arguments) {
    try {
        const std::unique_ptr<std::FILE, FileCloser> answer(std::fopen(answer_path.c_str(), "rb"));
        if (!answer) {
            throw std::system_error(errno, std::generic_category(), "cannot open " + answer_path);
        }
        if (fileno(answer.get()) == STDIN_FILENO) {  // Or the answer would be compared with itself.
            throw std::runtime_error("standard input is closed; give the output there");
        }
        return checkers::check(CHECKER_NAME, fileno(answer.get()), STDIN_FILENO, arguments);
    } catch (const std::exception& error) {
        return {.outcome = checkers::Outcome::judge_error, .message = error.what()};
    }
}

// Appends, as the passes of a multi-pass problem share the file.
bool append_line(const std::filesystem::path& path, const std::string& line) {
    std::ofstream file(path, std::ios::app);
    file << line << '\n' << std::flush;
    return file.good();
}

}  // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv, argv + argc);
    if (words.size() < 4) {
        std::cerr << "usage: checker-" CHECKER_NAME " INPUT ANSWER FEEDBACK_DIR [ARG...] < OUTPUT\n";
        return exit_judge_error;
    }
    std::vector<std::string> arguments(words.begin() + 4, words.end());
    // BAPCtools adds these when it tries an answer on any validator. Only `tokens` has a use for them.
    if (std::string_view(CHECKER_NAME) != "tokens") {
        std::erase(arguments, "case_sensitive");
        std::erase(arguments, "space_change_sensitive");
    }
    const checkers::Result result = check_standard_input(words[2], arguments);
    if (result.outcome == checkers::Outcome::accepted) {
        return exit_accepted;
    }
    const bool judge_error = result.outcome == checkers::Outcome::judge_error;
    if (judge_error) {
        std::cerr << result.message << '\n';
    }
    const std::filesystem::path feedback = std::filesystem::path(words[3]) / "judgemessage.txt";
    if (!append_line(feedback, result.message)) {
        std::cerr << "cannot write " << feedback << "; give a directory that exists and is writable\n";
        return exit_judge_error;
    }
    return judge_error ? exit_judge_error : exit_wrong_answer;
}
