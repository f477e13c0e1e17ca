#include "judge/authoring/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/text/text.hpp"

namespace judge::authoring {

std::string listed(const std::vector<std::string>& names) {
    constexpr std::ptrdiff_t most = 3;
    if (names.size() <= 1) {
        return names.empty() ? "" : names.front();
    }
    if (std::ssize(names) <= most + 1) {
        return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
    }
    return fmt::format("{} and {} more", fmt::join(names.begin(), names.begin() + most, ", "),
                       std::ssize(names) - most);
}

std::string shell_word(std::string_view word) {
    constexpr std::string_view harmless =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";
    if (!word.empty() && word.find_first_not_of(harmless) == std::string_view::npos) {
        return std::string(word);
    }
    if (printable_line(word) == word) {
        return "'" + replace_all(word, "'", "'\\''") + "'";
    }
    std::string escaped = "$'";
    for (const char byte : word) {
        escaped += harmless.find(byte) != std::string_view::npos
                       ? std::string(1, byte)
                       : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
    }
    return escaped + "'";
}

std::string command_of(const GeneratorCall& call) {
    std::string command = call.source.filename();
    for (const std::string& argument : call.arguments) {
        command += " " + shell_word(argument);
    }
    return command;
}

fs::path plan_file(const Problem& problem) {
    return problem.generation && !problem.generation->rules_file.empty() ? problem.generation->rules_file
                                                                         : problem.generators / "plan.yaml";
}

fs::path place_of(const Problem& problem, const TestCase& test, std::string_view ending) {
    const fs::path written = problem.directory / "data" / (test.name + std::string(ending));
    if (problem.format == PackageFormat::polygon || problem.is_olympiad_task()) {
        const fs::path& file = ending == ".in" ? test.input : test.answer;
        return is_beneath(file, problem.directory) ? file : problem.manifest();
    }
    return fs::exists(written) ? written : plan_file(problem);
}

std::string shown_start(const fs::path& file) {
    constexpr Bytes shown = kibibytes(1);
    return excerpt(read_file(file, shown + Bytes{1}), shown);
}

}  // namespace judge::authoring
