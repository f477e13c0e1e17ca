#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The built-in output checkers. docs/checkers.md has their rules.
namespace checkers {

enum class Outcome { accepted, wrong_answer, judge_error };

struct Result {
    Outcome outcome;
    std::string message;  // One bounded line of valid UTF-8; empty when accepted.
};

std::vector<std::string> names();

// Why these arguments (or this checker name) are unusable, with the remedy; nothing if they are fine.
std::optional<std::string> argument_error(std::string_view checker, std::span<const std::string> arguments);

// Reads both descriptors from their current position, in constant memory; either may be a pipe, and may be
// left partly unread. Thread-safe. Bad arguments or a faulty answer give judge_error; a failed read throws
// std::system_error.
Result check(std::string_view checker, int answer_fd, int output_fd, std::span<const std::string> arguments);

}  // namespace checkers
