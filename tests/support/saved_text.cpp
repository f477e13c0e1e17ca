#include "tests/support/saved_text.hpp"

#include "judge/base/text/text.hpp"

namespace judge::test {
namespace {

std::string widened(std::string_view ascii, std::size_t zeros_before, std::size_t zeros_after) {
    std::string wide;
    for (const char letter : ascii) {
        wide.append(zeros_before, '\0').append(1, letter).append(zeros_after, '\0');
    }
    return wide;
}

}  // namespace

std::map<std::string, std::string> ways_to_save(std::string_view text) {
    const std::string crlf = replace_all(text, "\n", "\r\n");
    const std::size_t second_line = text.find('\n') + 1;
    return {{"plain", std::string(text)},
            {"bom", "\xEF\xBB\xBF" + std::string(text)},
            {"crlf", crlf},
            {"bom-crlf", "\xEF\xBB\xBF" + crlf},
            {"crlf-twice", replace_all(text, "\n", "\r\r\n")},
            {"crlf-ctrl-z", crlf + "\x1A"},
            {"cr", replace_all(text, "\n", "\r")},
            {"mixed",
             std::string(text.substr(0, second_line)) + replace_all(text.substr(second_line), "\n", "\r\n")},
            {"utf16-le", "\xFF\xFE" + widened(crlf, 0, 1)},
            {"utf16-be", "\xFE\xFF" + widened(text, 1, 0)},
            {"utf32-be", std::string("\0\0\xFE\xFF", 4) + widened(crlf, 3, 0)},
            {"utf32-le", std::string("\xFF\xFE\0\0", 4) + widened(text, 0, 3)}};
}

std::map<std::string, std::string> unmarked_ways_to_save(std::string_view text) {
    return {{"utf16-le", widened(replace_all(text, "\n", "\r\n"), 0, 1)},
            {"utf16-be", widened(text, 1, 0)},
            {"utf32-le", widened(text, 0, 3)},
            {"utf32-be", widened(text, 3, 0)}};
}

}  // namespace judge::test
