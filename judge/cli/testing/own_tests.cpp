#include "judge/cli/testing/own_tests.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>
#include <set>

#include "judge/base/text/text.hpp"
#include "judge/package/loose/loose.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::cli {
namespace {

std::string lower_stem(const fs::path& path) {
    return lower_case(path.stem().native());
}

// a1 and a-1 start with the word "a", but ab does not.
bool starts_with_word(const std::string& name, const std::string& word) {
    const auto kind_of = [](char letter) {
        const auto code = static_cast<unsigned char>(letter);
        return std::pair(std::isalpha(code) != 0, std::isdigit(code) != 0);
    };
    return name.starts_with(word) && (name == word || kind_of(name[word.size()]) != kind_of(word.back()));
}

// By a folder on the way, or by the file itself.
bool is_named_after(const fs::path& input, const std::string& stem) {
    return std::ranges::any_of(
        input, [&](const fs::path& part) { return starts_with_word(lower_case(part.native()), stem); });
}

// Names that tests have whatever their problem.
bool is_generic_stem(const std::string& stem) {
    return stem.find_first_not_of("0123456789") == std::string::npos ||
           contains(" test tests sample samples example stress in input data case ", " " + stem + " ");
}

bool is_problem_letter(const std::string& stem) {
    return stem.size() == 1 && stem[0] >= 'a' && stem[0] <= 'z';
}

std::vector<fs::path> solutions_in(const fs::path& folder) {
    std::vector<fs::path> sources;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        const fs::path& file = entry.path();
        const toolchain::Language* language = toolchain::language_of(file);
        if (language != nullptr && !language->only_for_packages && !is_hidden(file.filename().native()) &&
            !is_named_as_tool(file)) {
            sources.push_back(file);
        }
    }
    return sources;
}

// Drops tests by their inputs' paths, and remembers whose they were.
struct TestSieve {
    using Filter = std::function<bool(const fs::path&)>;

    Problem& problem;
    std::set<std::string> owners{};

    auto on_tests(const Filter& filter) const {
        return [&](const TestCase& test) { return filter(test.input.lexically_relative(problem.directory)); };
    }
    bool has_any(const Filter& filter) const {
        return std::ranges::any_of(problem.tests, on_tests(filter)) ||
               std::ranges::any_of(problem.unanswered_tests, on_tests(filter));
    }
    bool has_any_of(const std::string& stem) const {
        return has_any([&](const fs::path& input) { return is_named_after(input, stem); });
    }
    void drop(const std::string& owner, const Filter& filter) {
        if (std::erase_if(problem.tests, on_tests(filter)) +
                std::erase_if(problem.unanswered_tests, on_tests(filter)) >
            0) {
            owners.insert(owner);
        }
    }
};

// a2.cpp beside a.cpp is another try at the same problem, and so is a_slow.cpp unless it has tests of its
// own.
std::string problem_stem(const TestSieve& sieve, std::string own, const std::vector<fs::path>& solutions) {
    for (const fs::path& other : solutions) {
        const std::string stem = lower_stem(other);
        if (starts_with_word(own, stem) &&
            (own.find_first_not_of("0123456789", stem.size()) == std::string::npos ||
             !sieve.has_any_of(own))) {
            own = stem;
        }
    }
    return own;
}

void drop_by_name(TestSieve& sieve, const fs::path& source) {
    const std::vector<fs::path> solutions = solutions_in(sieve.problem.directory);
    const std::string own = problem_stem(sieve, lower_stem(source), solutions);
    if (is_generic_stem(own)) {
        return;
    }
    const bool has_own = sieve.has_any_of(own);
    const auto drop_those_of = [&](const std::string& stem, const std::string& owner) {
        sieve.drop(owner, [&](const fs::path& input) {
            return is_named_after(input, stem) && !is_named_after(input, own);
        });
    };
    for (const fs::path& other : solutions) {
        // With no tests of its own, fast.cpp may well solve the problem of word.cpp, but c.cpp not that of
        // a.cpp.
        if (const std::string stem = lower_stem(other);
            !is_generic_stem(stem) && (has_own || (is_problem_letter(own) && is_problem_letter(stem)))) {
            drop_those_of(stem, other.filename());
        }
    }
    // The tests of a whole contest arrive before its solutions are written.
    for (char letter = 'a'; has_own && is_problem_letter(own) && letter <= 'z'; ++letter) {
        drop_those_of({letter}, fmt::format("problem {}", letter));
    }
}

void drop_by_folder(TestSieve& sieve) {
    std::map<fs::path, bool> has_solution;
    const auto lies_with_a_solution = [&](const fs::path& input) {
        for (fs::path folder = input.parent_path(); !folder.empty(); folder = folder.parent_path()) {
            const auto [known, is_new] = has_solution.try_emplace(folder);
            if (is_new) {
                known->second = !contains(lower_case(folder.filename().native()), "test") &&
                                !solutions_in(sieve.problem.directory / folder).empty();
            }
            if (known->second) {
                return true;
            }
        }
        return false;
    };
    if (!std::ranges::all_of(sieve.problem.tests, sieve.on_tests(lies_with_a_solution))) {
        sieve.drop("the solutions in subfolders", lies_with_a_solution);
    }
}

// As when `judge listen` has made a folder for each problem, and the sources lie above those.
void adopt_nested_settings(Problem& problem) {
    if (problem.tests.empty() || fs::exists(problem.directory / "judge.yaml")) {
        return;
    }
    const fs::path folder = problem.tests.front().input.parent_path();
    if (fs::exists(folder / "judge.yaml") && std::ranges::all_of(problem.tests, [&](const TestCase& test) {
            return is_beneath(test.input, folder);
        })) {
        problem = package::read_loose_tests(folder);
    }
}

}  // namespace

void keep_own_tests(Problem& problem, const fs::path& source) {
    if (problem.format != PackageFormat::loose || fs::is_directory(source)) {
        return;
    }
    TestSieve sieve{.problem = problem};
    drop_by_name(sieve, source);
    drop_by_folder(sieve);
    adopt_nested_settings(problem);
    if (!sieve.owners.empty()) {
        problem.remarks.push_back({.code = "other-sources-tests",
                                   .message = fmt::format("left out the tests of {}; --tests . runs them all",
                                                          fmt::join(sieve.owners, ", ")),
                                   .hint = "Add --tests . to run them all."});
    }
}

std::string own_test_prefix(const fs::path& source, const std::vector<fs::path>& helpers) {
    const std::string own = lower_stem(source);
    const auto is_other_problem = [&](const fs::path& other) {
        return is_problem_letter(lower_stem(other)) && lower_stem(other) != own &&
               std::ranges::none_of(helpers, [&](const fs::path& helper) {
                   std::error_code missing;
                   return fs::equivalent(helper, other, missing);
               });
    };
    return is_problem_letter(own) &&
                   std::ranges::any_of(solutions_in(fs::absolute(source).parent_path()), is_other_problem)
               ? source.stem().native() + "-"
               : "";
}

bool is_named_as_tool(const fs::path& source) {
    return std::ranges::any_of(split(lower_stem(source), "_-. 0123456789"), [](const std::string& word) {
        return contains(" gen generator checker validator interactor ", " " + word + " ");
    });
}

}  // namespace judge::cli
