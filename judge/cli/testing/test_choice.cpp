#include "judge/cli/testing/test_choice.hpp"

#include <fnmatch.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <set>
#include <span>

#include "judge/base/text/text.hpp"

namespace judge::cli {
namespace {

// "7" for "sample-07".
std::string last_number_in(std::string_view name) {
    name = name.substr(0, name.find_last_of("0123456789") + 1);
    name = name.substr(name.find_last_not_of("0123456789") + 1);
    return std::string(name.empty() ? name
                                    : name.substr(std::min(name.find_first_not_of('0'), name.size() - 1)));
}

// The first way that means any test decides, so that "1" is the test 1 and not also sample-1.
std::vector<std::string> tests_meant_by_word(const std::vector<TestCase>& tests, const std::string& word) {
    const std::string group = word.ends_with('/') ? word : word + "/";
    const bool is_number = word.find_first_not_of("0123456789") == std::string::npos;
    const std::vector<std::function<bool(const TestCase&)>> ways{
        [&](const TestCase& test) { return test.name == word; },
        [&](const TestCase& test) { return test.name.starts_with(group); },
        [&](const TestCase& test) {
            std::error_code missing;
            const std::string ending = "/" + word;
            return test.name.ends_with(ending) || test.input.native().ends_with(ending) ||
                   (test.input.parent_path() / test.input.stem()).native().ends_with(ending) ||
                   fs::equivalent(test.input, word, missing);
        },
        [&](const TestCase& test) { return ::fnmatch(word.c_str(), test.name.c_str(), 0) == 0; },
        [&](const TestCase& test) { return is_number && last_number_in(test.name) == last_number_in(word); }};
    std::vector<std::string> names;
    for (auto way = ways.begin(); way != ways.end() && names.empty() && !word.empty(); ++way) {
        for (const TestCase& test : tests) {
            if ((*way)(test)) {
                names.push_back(test.name);
            }
        }
    }
    return names;
}

}  // namespace

std::vector<std::string> tests_meant_by(const Problem& problem, const std::vector<std::string>& words) {
    std::vector<std::string> names;
    if (words.empty()) {
        return names;
    }
    std::vector<TestCase> tests = problem.tests;
    tests.insert(tests.end(), problem.unanswered_tests.begin(), problem.unanswered_tests.end());
    for (const std::string& word : words) {
        const std::vector<std::string> meant = tests_meant_by_word(tests, word);
        if (meant.empty()) {
            constexpr std::size_t most_suggested = 20;
            std::vector<std::string> known(std::min(tests.size(), most_suggested));
            std::ranges::transform(std::span(tests).first(known.size()), known.begin(), &TestCase::name);
            throw InputError({.code = "unknown-test",
                              .message = fmt::format("there is no test \"{}\" among the {}", word,
                                                     counted(tests.size(), "test")),
                              .hint = fmt::format("Their names are {}{}.", fmt::join(known, ", "),
                                                  known.size() < tests.size() ? ", and so on" : "")});
        }
        names.insert(names.end(), meant.begin(), meant.end());
    }
    // With every test chosen, the problem is graded whole, and gets its score.
    return std::set(names.begin(), names.end()).size() == tests.size() ? std::vector<std::string>() : names;
}

}  // namespace judge::cli
