#include "judge/cli/testing/test_choice.hpp"

#include <fnmatch.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <set>
#include <span>

#include "judge/base/text/text.hpp"
#include "judge/toolchain/language.hpp"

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

// Whether a folder on the way or the file itself starts with `stem`: a/1.in and a1.in for "a", but not ab.in.
bool is_named_after(const fs::path& input, const std::string& stem) {
    const auto kind_of = [](unsigned char letter) {
        return std::pair(std::isalpha(letter) != 0, std::isdigit(letter) != 0);
    };
    return std::ranges::any_of(input, [&](const fs::path& part) {
        const std::string name = lower_case(part.native());
        return name.starts_with(stem) &&
               (name == stem || kind_of(static_cast<unsigned char>(name[stem.size()])) !=
                                    kind_of(static_cast<unsigned char>(stem.back())));
    });
}

// Names that tests have whatever their problem.
bool is_generic_stem(const std::string& stem) {
    return stem.find_first_not_of("0123456789") == std::string::npos ||
           contains(" test tests sample samples example stress in input data case ", " " + stem + " ");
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

void keep_own_tests(Problem& problem, const fs::path& source) {
    const std::string own = lower_case(source.stem().native());
    const auto belongs_to = [&](const TestCase& test, const std::string& stem) {
        return is_named_after(test.input.lexically_relative(problem.directory), stem);
    };
    const auto is_own = [&](const TestCase& test) { return belongs_to(test, own); };
    if (problem.format != PackageFormat::loose || is_generic_stem(own) ||
        std::ranges::none_of(problem.tests, is_own)) {
        return;
    }
    std::set<std::string> owners;
    for (const fs::path& other : sorted_entries(problem.directory)) {
        const std::string stem = lower_case(other.stem().native());
        const auto is_theirs = [&](const TestCase& test) { return belongs_to(test, stem) && !is_own(test); };
        if (toolchain::language_of(other) != nullptr && !is_generic_stem(stem) &&
            std::erase_if(problem.tests, is_theirs) + std::erase_if(problem.unanswered_tests, is_theirs) >
                0) {
            owners.insert(other.filename());
        }
    }
    if (!owners.empty()) {
        problem.remarks.push_back(
            {.code = "other-sources-tests",
             .message = fmt::format("left out the tests that are named after {}; --tests . runs them all",
                                    fmt::join(owners, ", ")),
             .hint = "Add --tests . to run them all."});
    }
}

}  // namespace judge::cli
