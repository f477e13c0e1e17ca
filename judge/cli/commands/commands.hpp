#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace judge::cli {

// Of several outcomes, the highest is the command's.
enum class ExitCode { success = 0, rejected = 1, bad_input = 2, judge_error = 3 };

class Console;

struct Invocation {
    Console& console;
    std::stop_token stop;
    std::size_t jobs = 0;  // 0 for one a core
};

struct CheckArguments {
    std::string checker;
    std::string answer;
    std::string output;
    std::vector<std::string> arguments;
};

struct StatementArguments {
    std::vector<std::string> problems;
    std::string output;
    std::string title;
    std::string subtitle;
    std::string language;
    bool strict = false;
};

struct ShowArguments {
    std::string problem;
    bool editorial = false;
    bool spoil = false;
};

struct VerifyArguments {
    std::vector<std::string> problems;
    bool strict = false;
    bool quick = false;
    bool no_cache = false;
    std::string html;
    bool exhaustive = false;
    std::string slice = "1/1";
    bool mutants = false;
    std::vector<std::string> mutate;
    double seconds = 60;
    std::uint32_t seed = 1;
};

struct ExportArguments {
    std::string problem;
    std::string output;
    std::string format = "2025-09";
};

ExitCode check(const Invocation& invocation, const CheckArguments& arguments);
ExitCode list(const Invocation& invocation);
ExitCode show(const Invocation& invocation, const ShowArguments& arguments);
ExitCode print_statement(const Invocation& invocation, const StatementArguments& arguments);
ExitCode hint(const Invocation& invocation, const std::string& name, std::optional<std::size_t> number);
ExitCode generate(const Invocation& invocation, const std::string& name);
ExitCode new_problem(const Invocation& invocation, const std::string& directory, const std::string& kind);
ExitCode verify(const Invocation& invocation, const VerifyArguments& arguments);
ExitCode export_problem(const Invocation& invocation, const ExportArguments& arguments);
ExitCode doctor(const Invocation& invocation);

}  // namespace judge::cli
