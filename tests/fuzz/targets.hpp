#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::test {

// One of our parsers. Whatever the bytes, it may only return or throw InputError.
struct FuzzTarget {
    std::string name;
    std::string seed;  // a sound input
    std::function<void(const std::string& bytes)> parse;
};

const std::vector<FuzzTarget>& fuzz_targets();

// Whether it took the bytes. Throws for a refusal without a remedy, and for any other failure.
bool takes(const FuzzTarget& target, const std::string& bytes);

}  // namespace judge::test
