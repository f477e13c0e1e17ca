#pragma once

#include <set>

#include "judge/statement/print/fonts.hpp"

namespace judge::statement {

struct TextSetting {
    bool is_monospace = false;
    bool is_right_to_left = false;  // the paragraph around it
};

// Writes any text for XeTeX, so that it stays text, has a font for each character, and runs the right way.
class TexText {
public:
    explicit TexText(const Fonts& fonts) : fonts_(fonts) {}

    std::string text(std::string_view text, TextSetting setting = {});
    // A formula with what is not ASCII set as text.
    std::string maths(std::string_view latex);

    // The characters that no font has, since it was last asked.
    std::set<std::string> take_missing();

private:
    struct Character {
        char32_t value;
        std::string_view bytes;
    };

    std::string run(const std::vector<Character>& characters, TextSetting setting);

    const Fonts& fonts_;
    std::set<std::string> missing_;
};

}  // namespace judge::statement
