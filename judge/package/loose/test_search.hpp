#pragma once

#include "judge/base/files/files.hpp"
#include "judge/package/loose/pairing.hpp"

namespace judge::package {

// For messages.
constexpr std::string_view sought_tests =
    "inputs and answers such as 1.in and 1.out, input1.txt and output1.txt, or in/a.txt and out/a.txt";

// Whether it has the file that a package's format is told by.
bool has_manifest(const fs::path& directory);

struct FoundTests : Pairing {
    std::vector<std::string> packages{};         // folders that were passed over for being packages
    std::vector<std::string> unreadable{};       // folders
    std::vector<std::string> nested_settings{};  // each judge.yaml in a subfolder
};

// In and under a directory, by paths relative to it. Throws InputError for a tree that is huge or loops.
FoundTests search_for_tests(const fs::path& directory);

}  // namespace judge::package
