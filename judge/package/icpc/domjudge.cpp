#include "judge/package/icpc/domjudge.hpp"

#include <fmt/format.h>

#include <charconv>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/base/text/yaml.hpp"

namespace judge::package {
namespace {

struct IniValue {
    std::string text;
    int line = 0;
};

std::string small_text(const fs::path& file) {
    return fs::exists(fs::symlink_status(file)) ? read_text_file(file, kibibytes(64)) : "";
}

std::string_view ini_value(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('"') || text.starts_with('\'')) {
        return text.substr(1, text.find(text.front(), 1) - 1);
    }
    return trimmed(text.substr(0, text.find(';')));
}

std::map<std::string, IniValue> read_ini(const fs::path& file) {
    const std::string text = small_text(file);
    std::map<std::string, IniValue> values;
    int number = 0;
    for (std::string_view line : lines_of(text)) {
        ++number;
        line = trimmed(line);
        if (line.empty() || contains(";#[", line.substr(0, 1))) {
            continue;
        }
        const std::size_t equals = line.find('=');
        if (equals == std::string_view::npos) {
            refuse_package(file, "expected a key and a value", "Write it like timelimit = 2.", number);
        }
        const std::string key = lower_case(trimmed(line.substr(0, equals)));
        if (!values
                 .emplace(key,
                          IniValue{.text = std::string(ini_value(line.substr(equals + 1))), .line = number})
                 .second) {
            refuse_package(file, key + " is given twice", "Remove one of them.", number);
        }
    }
    return values;
}

void offer_time_limit(Problem& problem, const fs::path& file, const IniValue& value) {
    const std::string_view text = trimmed(value.text);
    double seconds = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seconds);
    const bool in_range = seconds >= shortest_time_limit.count() && seconds <= longest_time_limit.count();
    if (error != std::errc() || end != text.data() + text.size() || !in_range) {
        refuse_package(
            file,
            fmt::format("the time limit must be a number from {} to {}, not \"{}\"",
                        shortest_time_limit.count(), longest_time_limit.count(), excerpt(text, Bytes{60})),
            "Write it like 2.5, with no unit.", value.line);
    }
    if (!problem.timing.limit_is_stated) {
        problem.limits.time = problem.timing.resolution = Seconds(seconds);
        problem.timing.limit_is_stated = true;
    } else if (problem.limits.time != Seconds(seconds)) {
        problem.remarks.push_back(
            {.code = "two-time-limits",
             .message = fmt::format("this time limit has no effect, as the package also states {}",
                                    to_text(problem.limits.time)),
             .hint = "Make them equal, or remove one.",
             .file = file,
             .line = value.line});
    }
}

}  // namespace

void read_domjudge_files(Problem& problem, Manifest& manifest) {
    const fs::path file = problem.directory / domjudge_settings;
    for (const auto& [key, value] : read_ini(file)) {
        if (value.text.empty()) {
            continue;
        }
        if (key == "timelimit") {
            offer_time_limit(problem, file, value);
        } else if (key == "name" && problem.name == problem.id) {
            problem.name = value.text;
        } else if (key == "special_compare_args" && manifest.validator_flags.empty()) {
            manifest.validator_flags = split(value.text, " \t");
        } else if ((key == "special_run" || key == "special_compare") && manifest.custom_validation != true) {
            refuse_package(file, key + " names a program that is kept in DOMjudge and not in this package",
                           "Put it in output_validators/, and add \"validation: custom\" to problem.yaml.",
                           value.line);
        }
    }
    const fs::path limit_file = problem.directory / ".timelimit";
    if (fs::exists(fs::symlink_status(limit_file))) {
        offer_time_limit(problem, limit_file, {.text = small_text(limit_file), .line = 1});
    }
}

}  // namespace judge::package
