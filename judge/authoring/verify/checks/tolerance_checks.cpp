#include <fmt/format.h>

#include <cstdlib>

#include "judge/authoring/verify/checks/package_checks.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

constexpr double loosest_tolerance = 0.1;
// A double holds about 16 digits.
constexpr double finest_tolerance = 1e-15;

struct Tolerance {
    fs::path file;
    bool meets_integer = false;
    bool meets_fraction = false;
};

// The nearest settings above the test that mention a tolerance.
fs::path tolerance_file(const Problem& problem, const TestCase& test) {
    fs::path data = problem.directory / "data";
    fs::path file = data / (test.name + ".yaml");
    for (fs::path folder = test.name;
         !(fs::exists(file) && contains(plain_text(read_file(file)), "tolerance"));
         file = data / folder / "test_group.yaml") {
        folder = folder.parent_path();
        if (folder.empty()) {
            return data;
        }
    }
    return file;
}

void note_numbers(const fs::path& answer, Tolerance& tolerance) {
    for (const std::string& token : split(plain_text(read_file(answer, mebibytes(1))), " \t\n")) {
        if (token.find_first_of("0123456789") != std::string::npos &&
            token.find_first_not_of("0123456789+-.eE") == std::string::npos) {
            (token.find_first_of(".eE") == std::string::npos ? tolerance.meets_integer
                                                             : tolerance.meets_fraction) = true;
        }
    }
}

}  // namespace

void check_tolerances(const Problem& problem, const std::vector<TestCase>& tests, Findings& findings) {
    std::map<std::pair<std::string, std::string>, Tolerance> by_name_and_value;
    for (const TestCase& test : tests) {
        const std::vector<std::string>& words = test.checker_arguments;
        for (std::size_t index = 0; index + 1 < words.size(); ++index) {
            if (words[index].starts_with("float_") && words[index].ends_with("_tolerance")) {
                Tolerance& tolerance = by_name_and_value[{words[index], words[index + 1]}];
                tolerance.file = tolerance.file.empty() ? tolerance_file(problem, test) : tolerance.file;
                note_numbers(test.answer, tolerance);
            }
        }
    }
    for (const auto& [setting, tolerance] : by_name_and_value) {
        const double value = std::strtod(setting.second.c_str(), nullptr);
        const std::string text = setting.first + " " + setting.second;
        if (value >= loosest_tolerance || (value > 0 && value < finest_tolerance)) {
            findings.warn(
                {.code = "absurd-tolerance",
                 .message = text + (value >= loosest_tolerance ? " lets plainly wrong numbers pass"
                                                               : " is finer than a double can hold"),
                 .hint = "A tolerance is usually from 1e-9 to 1e-4; check the exponent and its sign.",
                 .file = tolerance.file});
        }
        if (value > 0 && tolerance.meets_integer && !tolerance.meets_fraction) {
            findings.warn({.code = "tolerance-on-integers",
                           .message = text + " applies to answers whose numbers are all integers",
                           .hint = "Remove it: it accepts 2.0 for 2, and a relative one accepts a large "
                                   "number that is off by one.",
                           .file = tolerance.file});
        }
    }
}

}  // namespace judge::authoring
