#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace judge::statement {

// Which of the installed fonts has each character.
class Fonts {
public:
    // For fc-list, whose output in this format the constructor takes.
    static constexpr const char* list_format = "%{family[0]}|%{charset}\\n";

    explicit Fonts(std::string_view list);

    // Empty for the booklet's own font, and null if none has it. `current` is the family of the character
    // before, to which marks and joiners keep.
    const std::string* family_for(char32_t character, bool is_monospace, const std::string& current) const;

private:
    struct Family {
        std::string name;
        std::vector<std::pair<char32_t, char32_t>> ranges;

        bool has(char32_t character) const;
    };

    const Family* named(std::string_view name) const;

    std::vector<Family> families_;  // the best first
};

}  // namespace judge::statement
