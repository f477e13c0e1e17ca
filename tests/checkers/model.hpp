#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "checkers/check.hpp"

// The checkers' rules on whole strings, written for obviousness.
namespace checkers::model {

inline std::string lowered(std::string text) {
    for (char& c : text) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return text;
}

inline std::vector<std::string> split(const std::string& text, const char* separators) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

inline std::vector<std::string> tokens(const std::string& text) {
    std::vector<std::string> parts = split(text, " \t\n\v\f\r");
    std::erase(parts, "");
    return parts;
}

inline std::vector<std::string> lines(const std::string& text) {
    std::vector<std::string> parts = split(text, "\n");
    for (std::string& line : parts) {
        line.resize(line.find_last_not_of(" \t\r") + 1);
    }
    while (!parts.empty() && parts.back().empty()) {
        parts.pop_back();
    }
    return parts;
}

inline std::vector<std::string> sorted_lines(const std::string& text) {
    std::vector<std::string> parts = lines(text);
    std::ranges::sort(parts);
    return parts;
}

inline bool is_count(const std::string& token) {
    return token.find_first_not_of("0123456789") == std::string::npos && (token == "0" || token[0] != '0');
}

inline Outcome outcome(const std::string& checker, const std::vector<std::string>& arguments,
                       std::string answer, std::string output) {
    const auto given = [&](const char* flag) { return std::ranges::count(arguments, flag) > 0; };
    if (checker == "count" && !std::ranges::all_of(tokens(answer), is_count)) {
        return Outcome::judge_error;
    }
    if (checker == "tokens" && !given("case_sensitive")) {
        answer = lowered(answer);
        output = lowered(output);
    }
    const auto parts = checker == "exact" ? lines : tokens;
    const bool same = given("space_change_sensitive") ? answer == output : parts(answer) == parts(output);
    return same ? Outcome::accepted : Outcome::wrong_answer;
}

}  // namespace checkers::model
