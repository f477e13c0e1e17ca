#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// Tells inputs and answers by their paths alone. An answer's path is its input's, with the words for input
// turned into words for output: 1.in and 1.out, in/a.txt and out/a.txt, I.1 and O.1. Where the input has no
// such word, the answer adds one: 01 and 01.a.
namespace judge::package {

struct PairedFiles {
    std::string name;  // the input's path without those words, and without the folders that all tests share
    std::string input;
    std::vector<std::string> answers{};  // none if it is missing, and several if that is ambiguous
};

struct Pairing {
    std::vector<PairedFiles> tests{};  // in natural order
    std::vector<std::string> lone_answers{};
};

// `is_program` picks what only has the name of a test, such as a.out. It is asked of few of the files.
Pairing pair_tests(std::vector<std::string> paths, const std::function<bool(const std::string&)>& is_program);

// Runs of digits go by their value, so that 2 comes before 10, and letter case counts last.
bool naturally_before(std::string_view left, std::string_view right);

}  // namespace judge::package
