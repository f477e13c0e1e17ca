#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/scratch.hpp"

namespace judge::test {

// Does what its input says, so that one compilation serves for every verdict.
constexpr std::string_view puppet_source = R"(#include <cstdio>
#include <cstdlib>
#include <cstring>
int main(int argc, char** argv) {
    char word[99] = "", name[99] = "";
    std::scanf("%98s", word);
    auto is = [&](const char* order) { return std::strcmp(word, order) == 0; };
    if (is("args")) { while (*++argv) std::printf("[%s]", *argv); return 0; }
    if (is("hex")) { for (int c; (c = std::getchar()) != EOF;) std::printf("%02x", c); return 0; }
    if (is("read") && std::scanf("%98s", name) == 1) {
        std::FILE* file = std::fopen(name, "r");
        return std::puts(file && std::fscanf(file, "%98s", word) == 1 ? word : "absent"), 0;
    }
    if (is("write") && std::scanf("%98s", name) == 1) {
        std::FILE* file = std::fopen(name, "w");
        return std::puts(file && std::fputs("spoilt", file) >= 0 && !std::fclose(file) ? "written" : "refused"), 0;
    }
    std::puts(is("wrong") ? "no" : "ok");
    std::fflush(stdout);
    if (is("spin")) for (volatile int turn = 0;; turn = 1) {}
    if (is("hog")) for (int i = 0; i < 100; ++i) for (volatile char *p = new char[1 << 20], *end = p + (1 << 20); p < end; p += 4096) *p = 1;
    if (is("flood")) for (;;) std::printf("%4096d", 0);
    if (is("abort")) std::fputs("last words\n", stderr), std::abort();
    if (is("segfault")) { volatile int* volatile nowhere = nullptr; *nowhere = 1; }
    return is("exit") ? 7 : 0;
}
)";

// The tests secret/1, secret/2, … give these orders, and each answer is "ok". Limits as for the sum package.
std::string write_puppet_package(const Scratch& scratch, const std::vector<std::string>& orders,
                                 std::string_view more_yaml = "");

}  // namespace judge::test
