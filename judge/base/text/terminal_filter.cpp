#include "judge/base/text/terminal_filter.hpp"

#include <utility>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge {
namespace {

constexpr std::size_t unfinished_sequence = std::string_view::npos;

// Of the colour sequence with which `text` starts; 0 if the escape there is something else.
std::size_t colour_length(std::string_view text) {
    constexpr std::size_t longest = 64;
    if (text.size() > 1 && text[1] != '[') {
        return 0;
    }
    const std::size_t end = text.substr(0, longest).find_first_not_of("0123456789;", 2);
    if (end == std::string_view::npos) {
        return text.size() < longest ? unfinished_sequence : 0;
    }
    return text[end] == 'm' ? end + 1 : 0;
}

// Without a last character that may still be incomplete.
std::size_t whole_characters(std::string_view text) {
    for (std::size_t back = 1; back <= 3 && back <= text.size(); ++back) {
        const std::string_view last = text.substr(text.size() - back);
        const auto byte = static_cast<unsigned char>(last[0]);
        if (byte < 0x80 || byte >= 0xC0) {
            return first_code_point(last) ? text.size() : text.size() - back;
        }
    }
    return text.size();
}

}  // namespace

std::string TerminalFilter::pass(std::string_view piece) {
    const std::string all = held_.append(piece);
    std::string_view rest = all;
    std::string shown;
    for (std::size_t place = 0; (place = rest.find_first_of("\033\r\b")) != std::string_view::npos;) {
        shown += printable(rest.substr(0, place));
        rest.remove_prefix(place);
        const std::size_t length = rest[0] == '\033' ? colour_length(rest) : 1;
        if (length == unfinished_sequence) {
            held_ = rest;
            return shown;
        }
        has_coloured_ = has_coloured_ || length > 1;
        shown += length == 0 ? printable(rest.substr(0, 1)) : std::string(rest.substr(0, length));
        rest.remove_prefix(length == 0 ? 1 : length);
    }
    const std::size_t whole = whole_characters(rest);
    held_ = rest.substr(whole);
    return shown + printable(rest.substr(0, whole));
}

std::string TerminalFilter::finish() {
    return printable(std::exchange(held_, {})) + (std::exchange(has_coloured_, false) ? "\033[0m" : "");
}

}  // namespace judge
