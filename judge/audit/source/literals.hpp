#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::audit {

__extension__ using Wide = __int128;  // a packed table may need more than 64 bits

// A piece of a source that stands for a number.
struct Literal {
    std::size_t offset = 0;
    std::size_t length = 0;
    Wide value = 0;
    int base = 10;  // 0 for a character
    std::string prefix{};
    std::size_t width = 0;  // of its digits, where leading zeros matter
    bool upper_case = false;

    // What to put in its place, for it to stand for `other`.
    std::string respelled(Wide other) const;
};

struct Literals {
    std::vector<Literal> numbers;     // in code, and in strings
    std::vector<Literal> characters;  // of strings and character literals
    // Strings and long numbers, in which digits may hide. Only their places are set.
    std::vector<Literal> texts;
};

enum class CommentStyle { slashes, hash };

// Takes any bytes. It may misread an odd source, which costs only a rebuild that shows nothing.
Literals find_literals(std::string_view source, CommentStyle comments);

std::string digits_of(Wide value, int base);

}  // namespace judge::audit
