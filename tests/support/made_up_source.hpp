#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

// C++ for copy detection to compare. A seed decides a routine's code, and a word decides its names.
namespace judge::test {

inline std::string made_up_routine(std::uint32_t seed, const std::string& word = "own") {
    std::mt19937 random(seed);
    const auto name = [&] { return fmt::format("{}_{}", word, "abc"[random() % 3]); };
    const auto operand = [&] { return random() % 3 == 0 ? std::to_string(2 + random() % 30) : name(); };
    const auto expression = [&] {
        std::string text = name();
        for (auto count = 1 + random() % 3; count > 0; --count) {
            text += fmt::format(" {} ", "+-*^&|"[random() % 6]);
            text += operand();
        }
        return text;
    };
    std::string text = fmt::format("long {0}{1}(long {0}_a, long {0}_b, long {0}_c) {{\n", word, seed);
    for (int line = 0; line < 6; ++line) {
        const std::array parts{expression(), name(), expression()};
        static constexpr std::array forms{
            "    if (({0}) > 0) {1} = {2};\n", "    {1} += {0};\n",
            "    for (int i = 0; i < ({0}); i++) {{\n        {1} ^= i + {2};\n    }}\n"};
        text += fmt::format(fmt::runtime(forms.at(random() % forms.size())), parts[0], parts[1], parts[2]);
    }
    return text + fmt::format("    return {};\n}}\n", expression());
}

inline std::string made_up_source(const std::vector<std::uint32_t>& seeds, const std::string& word = "own") {
    std::string routines = "#include <cstdio>\n";
    std::string calls;
    for (const std::uint32_t seed : seeds) {
        routines += made_up_routine(seed, word);
        calls += fmt::format("    std::printf(\"%ld\\n\", {}{}(x, y, x));\n", word, seed);
    }
    return routines + "int main() {\n    long x, y;\n    std::scanf(\"%ld %ld\", &x, &y);\n" + calls + "}\n";
}

}  // namespace judge::test
