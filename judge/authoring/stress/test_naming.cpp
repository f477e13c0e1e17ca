#include "judge/authoring/stress/test_naming.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace judge::authoring {
namespace {

struct NumberInPath {
    std::size_t offset;
    std::string digits;
};

// A longer run of digits is a hash or a timestamp, and stays text.
std::vector<NumberInPath> numbers_in_path(const std::string& path) {
    constexpr const char* digits = "0123456789";
    constexpr std::size_t most_digits = 9;
    std::vector<NumberInPath> numbers;
    for (std::size_t start = path.find_first_of(digits); start != std::string::npos;) {
        const std::size_t end = std::min(path.find_first_not_of(digits, start), path.size());
        if (end - start <= most_digits) {
            numbers.push_back({.offset = start, .digits = path.substr(start, end - start)});
        }
        start = path.find_first_of(digits, end);
    }
    return numbers;
}

// The path with a NUL for each number.
std::string shape_of_path(std::string path) {
    const std::vector<NumberInPath> numbers = numbers_in_path(path);
    for (std::size_t index = numbers.size(); index-- > 0;) {
        path.replace(numbers[index].offset, numbers[index].digits.size(), 1, '\0');
    }
    return path;
}

// The most tests with answers whose paths differ only in numbers. A tie goes to numbered ones, then to later
// ones.
std::vector<TestPaths> commonest_shape(std::span<const TestPaths> tests) {
    std::map<std::string, std::vector<TestPaths>> by_shape;
    const std::vector<TestPaths>* best = nullptr;
    std::pair<std::size_t, bool> best_rank;
    for (const TestPaths& test : tests) {
        if (test.answer.empty()) {
            continue;
        }
        std::vector<TestPaths>& alike = by_shape[shape_of_path(test.input)];
        alike.push_back(test);
        if (const std::pair rank{alike.size(), !numbers_in_path(test.input.filename()).empty()};
            rank >= best_rank) {
            best = &alike;
            best_rank = rank;
        }
    }
    return best == nullptr ? std::vector<TestPaths>() : *best;
}

// Which of the numbers counts the tests: the last that tells them all apart, or else the last.
std::size_t counting_number(const std::vector<TestPaths>& alike, std::size_t numbers) {
    for (std::size_t index = numbers; index-- > 0;) {
        std::set<std::string> values;
        for (const TestPaths& test : alike) {
            values.insert(numbers_in_path(test.input)[index].digits);
        }
        if (values.size() == alike.size()) {
            return index;
        }
    }
    return numbers - 1;
}

}  // namespace

TestNaming::TestNaming(std::span<const TestPaths> existing, const std::string& prefix)
    : word_(prefix + "stress-") {
    if (const std::vector<TestPaths> alike = commonest_shape(existing); !alike.empty()) {
        if (!follow_number(alike)) {
            follow_name(alike.back());
        }
    } else if (!existing.empty()) {
        input_.before = answer_.before = existing.back().input.parent_path() / word_;
    }
}

bool TestNaming::follow_number(const std::vector<TestPaths>& alike) {
    const TestPaths& model = alike.back();
    const std::vector<NumberInPath> in_input = numbers_in_path(model.input);
    const std::vector<NumberInPath> in_answer = numbers_in_path(model.answer);
    if (in_input.empty() || in_input.size() != in_answer.size()) {
        return false;
    }
    const std::size_t index = counting_number(alike, in_input.size());
    // The number in abc300/small.in names a folder, and counts nothing.
    const bool is_in_folder = in_input[index].offset < model.input.parent_path().native().size();
    const std::string folder = model.input.parent_path().filename();
    if (is_in_folder && alike.size() == 1 && folder != in_input[index].digits) {
        return false;
    }
    const auto around = [](const std::string& path, const NumberInPath& number) {
        return Pattern{.before = path.substr(0, number.offset),
                       .after = path.substr(number.offset + number.digits.size())};
    };
    input_ = around(model.input, in_input[index]);
    answer_ = around(model.answer, in_answer[index]);
    width_ = SIZE_MAX;
    for (const TestPaths& test : alike) {
        const std::string digits = numbers_in_path(test.input)[index].digits;
        width_ = std::min(width_, digits.size());
        // Only those of the model's own group, where a2-3.in is the third test of a subtask.
        if (test.input.native().starts_with(input_.before)) {
            last_number_ = std::max<std::size_t>(last_number_, std::stoul(digits));
        }
    }
    return true;
}

// small.in becomes stress-1.in, but input.txt, whose name is what pairs it with output.txt, becomes
// input1.txt.
void TestNaming::follow_name(const TestPaths& model) {
    const auto stem_of = [](const fs::path& path) {
        const std::string name = path.filename();
        return name.substr(0, name.find('.'));
    };
    const bool is_shared = stem_of(model.input) == stem_of(model.answer);
    const auto pattern_of = [&](const fs::path& path) {
        const std::string stem = stem_of(path);
        return Pattern{.before = path.parent_path() / (is_shared ? word_ : stem),
                       .after = path.filename().native().substr(stem.size())};
    };
    input_ = pattern_of(model.input);
    answer_ = pattern_of(model.answer);
}

TestPaths TestNaming::next() {
    const std::string number = fmt::format("{:0{}}", ++last_number_, width_);
    return {.input = input_.before + number + input_.after,
            .answer = answer_.before + number + answer_.after};
}

}  // namespace judge::authoring
