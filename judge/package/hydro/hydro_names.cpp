#include "judge/package/hydro/hydro_names.hpp"

#include <algorithm>
#include <optional>
#include <regex>
#include <set>

#include "judge/base/text/text.hpp"
#include "judge/package/loose/pairing.hpp"
#include "judge/package/olympiad/task_files.hpp"

namespace judge::package {
namespace {

// One reading of an input's name.
struct NameReading {
    std::string subtask;  // digits; empty if the name gives none
    std::string number;
    std::vector<std::string> outputs{};
};

std::vector<std::string> with_output_endings(const std::string& stem, std::string_view endings) {
    std::vector<std::string> names;
    for (const std::string& ending : split(endings, " ")) {
        names.push_back(stem + ending);
        names.push_back(replace_all(replace_all(names.back(), "input", "output"), "INPUT", "OUTPUT"));
    }
    return names;
}

// In the order in which Hydro tries them: a2-3.in or input3.txt; a.in3; a name of any letters with 2-3;
// 3-big.in.
std::vector<NameReading> readings_of(const std::string& name) {
    static const std::regex numbered(R"(([\w.-]*?(?:(\d*)[-_])?(\d+))\.(?:in|IN|txt|TXT|in\.txt|IN\.TXT))");
    static const std::regex number_last(R"((\D*)\.(in|IN)(\d+))");
    static const std::regex two_numbers(R"((\D*(\d+)[-_](\d+))\.(?:in|IN))");
    static const std::regex number_first(R"(((\d+)[-_].*)\.(?:in|IN))");
    constexpr std::string_view usual_endings = ".out .ans .OUT .ANS";
    std::vector<NameReading> readings;
    std::smatch parts;
    if (std::regex_match(name, parts, numbered)) {
        readings.push_back({.subtask = parts[2],
                            .number = parts[3],
                            .outputs = with_output_endings(
                                parts[1], ".out .OUT .out.txt .OUT.TXT .ans .ANS .ans.txt .ANS.TXT")});
        if (contains(parts.str(1), "input")) {
            readings.back().outputs.push_back(replace_all(parts.str(1), "input", "output") + ".txt");
        }
    }
    if (std::regex_match(name, parts, number_last)) {
        const std::string number = parts[3];
        readings.push_back(
            {.subtask = {},
             .number = number,
             .outputs = with_output_endings(
                 parts[1], replace_all(parts[2] == "in" ? ".ou# .out#" : ".OU# .OUT#", "#", number))});
    }
    if (std::regex_match(name, parts, two_numbers)) {
        readings.push_back({.subtask = parts[2],
                            .number = parts[3],
                            .outputs = with_output_endings(parts[1], usual_endings)});
    }
    if (std::regex_match(name, parts, number_first)) {
        readings.push_back(
            {.subtask = {}, .number = parts[2], .outputs = with_output_endings(parts[1], usual_endings)});
    }
    return readings;
}

std::uint64_t number_in_name(const std::string& digits) {
    constexpr std::size_t most_digits = 18;
    return digits.empty() ? 1 : std::stoull(digits.substr(0, most_digits));
}

}  // namespace

std::map<std::uint64_t, NamedSubtask> hydro_tests_by_name(const fs::path& folder) {
    std::set<std::string> names;
    for (const char* place : {"", "input", "output"}) {
        for (const fs::path& file : files_in(folder / place)) {
            names.insert(fs::path(place) / file.filename());
        }
    }
    std::map<std::uint64_t, NamedSubtask> subtasks;
    std::map<std::string, std::uint64_t> numbers;
    for (const std::string& name : names) {
        for (const NameReading& reading : readings_of(name)) {
            const auto output = std::ranges::find_if(
                reading.outputs, [&](const std::string& one) { return one != name && names.contains(one); });
            if (output != reading.outputs.end()) {
                subtasks
                    .try_emplace(number_in_name(reading.subtask),
                                 NamedSubtask{.is_all_or_nothing = !reading.subtask.empty()})
                    .first->second.cases.push_back({.input = name, .output = *output});
                numbers[name] = number_in_name(reading.number);
                break;
            }
        }
    }
    for (auto& [number, subtask] : subtasks) {
        std::ranges::sort(subtask.cases, naturally_before, &NamedCase::input);
        std::ranges::stable_sort(subtask.cases, {},
                                 [&](const NamedCase& one) { return numbers.at(one.input); });
    }
    return subtasks;
}

}  // namespace judge::package
