#pragma once

#include <span>

#include "judge/base/files/files.hpp"

namespace judge::authoring {

// Relative to the tests' folder.
struct TestPaths {
    fs::path input;
    fs::path answer;  // empty for an input that has none

    bool operator==(const TestPaths&) const = default;
};

// Names new loose tests after those that are there: test/sample-2.in is followed by test/sample-3.in, and
// in/small.txt by in/stress-1.txt. With nothing to follow, they start at stress-1.in and stress-1.out.
// `prefix` goes before that word.
class TestNaming {
public:
    explicit TestNaming(std::span<const TestPaths> existing, const std::string& prefix = "");

    // Each call gives the next number. The files may exist.
    TestPaths next();

private:
    // A path with a gap for the number.
    struct Pattern {
        std::string before;
        std::string after;
    };

    bool follow_number(const std::vector<TestPaths>& alike);
    void follow_name(const TestPaths& model);

    std::string word_;
    Pattern input_{.before = word_, .after = ".in"};
    Pattern answer_{.before = word_, .after = ".out"};
    std::size_t last_number_ = 0;
    std::size_t width_ = 1;
};

}  // namespace judge::authoring
