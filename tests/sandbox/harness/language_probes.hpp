#pragma once

#include <vector>

namespace judge::test {

// Reads an order and prints "ok". It must survive "pass", "deep" (500,000 calls) and "fill" (40 MiB, eight
// times over). It fails by "wrong", "spin", "hog" (400 MiB), "vast", "endless" (recursion) and "abort".
struct LanguageProbe {
    const char* language;
    const char* file;  // a name that would trouble its compiler
    const char* source;
};

std::vector<LanguageProbe> language_probes();

}  // namespace judge::test
