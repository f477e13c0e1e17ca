#include "judge/statement/print/tex_text.hpp"

#include <algorithm>
#include <utility>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/statement/document.hpp"

namespace judge::statement {
namespace {

bool is_ascii_digit(char32_t character) {
    return character >= '0' && character <= '9';
}

// TeX puts words in order, and the font shapes each. So a sign that belongs to no word stands by itself.
std::string sign_from_the_right(std::string_view sign) {
    static const std::map<std::string_view, std::string_view> mirrored{
        {"(", ")"}, {")", "("}, {"[", "]"}, {"]", "["}, {"{", "}"},
        {"}", "{"}, {"<", ">"}, {">", "<"}, {"«", "»"}, {"»", "«"}};
    return std::string(mirrored.contains(sign) ? mirrored.at(sign) : sign);
}

std::string escaped_for_tex(std::string_view character, bool is_monospace) {
    if (character == "\u00A0" || character == "\u202F") {
        return character == "\u00A0" ? "~" : "\\,";
    }
    if (character == " " || character == "\t" || character == "\n") {
        return is_monospace ? "\\ " : " ";
    }
    if (character.size() == 1 && contains("\\{}$&#^_%~[]*", character)) {
        return "\\char" + std::to_string(static_cast<int>(character[0])) + "{}";
    }
    return std::string(character);
}

}  // namespace

std::string TexText::text(std::string_view text, TextSetting setting) {
    const Direction against = setting.is_right_to_left ? Direction::left_to_right : Direction::right_to_left;
    std::vector<Character> with;     // the paragraph's direction
    std::vector<Character> counter;  // against it
    std::string tex;
    const auto end_counter_run = [&] {
        if (!counter.empty()) {
            const std::string side = setting.is_right_to_left ? "L{}" : "R{}";
            // In a run from the right, numbers still go from the left.
            tex += "\\begin" + side +
                   run(std::exchange(counter, {}), {.is_monospace = setting.is_monospace,
                                                    .is_right_to_left = !setting.is_right_to_left}) +
                   "\\end" + side;
        }
    };
    while (!text.empty()) {
        const std::optional<CodePoint> first = first_code_point(text);
        const Character character =
            first ? Character{.value = first->value, .bytes = text.substr(0, first->length)}
                  : Character{.value = '?', .bytes = "?"};
        text.remove_prefix(character.bytes.size());
        const Direction direction = setting.is_right_to_left && is_ascii_digit(character.value)
                                        ? against
                                        : direction_of(character.value);
        // These belong to the word before them, as in C++ or 50%.
        const bool is_suffix = !counter.empty() && with.empty() && contains("+#%", character.bytes);
        if (direction == against || is_suffix) {
            if (counter.empty()) {
                tex += run(with, setting);
            } else {
                counter.insert(counter.end(), with.begin(), with.end());
            }
            with.clear();
            counter.push_back(character);
            continue;
        }
        if (direction != Direction::none) {
            end_counter_run();
        }
        with.push_back(character);
    }
    end_counter_run();
    return tex + run(with, setting);
}

std::string TexText::run(const std::vector<Character>& characters, TextSetting setting) {
    std::string tex;
    std::string current;
    for (const Character& character : characters) {
        const std::string* family = fonts_.family_for(character.value, setting.is_monospace, current);
        const bool is_space = character.value == 0x202F;
        if (family == nullptr && !is_space) {
            missing_.emplace(character.bytes);
        }
        if (std::string wanted = family != nullptr && !is_space ? *family : ""; wanted != current) {
            tex +=
                std::string(current.empty() ? "" : "}") + (wanted.empty() ? "" : "{\\infont{" + wanted + "}");
            current = std::move(wanted);
        }
        if (family == nullptr && !is_space) {
            tex += "\\fbox{?}";
        } else if (setting.is_right_to_left && current.empty() && !is_ascii_digit(character.value)) {
            tex +=
                escaped_for_tex(sign_from_the_right(character.bytes), setting.is_monospace) + "\\kern0pt{}";
        } else {
            tex += escaped_for_tex(character.bytes, setting.is_monospace);
        }
    }
    return tex + (current.empty() ? "" : "}");
}

std::string TexText::maths(std::string_view latex) {
    const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
    std::string tex;
    while (!latex.empty()) {
        const std::string_view::iterator start = std::ranges::find_if_not(latex, is_ascii);
        const std::string_view::iterator end = std::find_if(start, latex.end(), is_ascii);
        tex.append(latex.begin(), start);
        tex += start != end ? "\\text{" + text({start, end}) + "}" : "";
        latex = {end, latex.end()};
    }
    return tex;
}

std::set<std::string> TexText::take_missing() {
    return std::exchange(missing_, {});
}

}  // namespace judge::statement
