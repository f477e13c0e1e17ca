#include "judge/base/text/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "judge/base/text/encoding.hpp"

namespace judge {
namespace {

bool steers_a_terminal(char32_t value) {
    const bool control = value < ' ' || (value >= 0x7F && value < 0xA0);
    const bool reorders = (value >= 0x202A && value <= 0x202E) || (value >= 0x2066 && value <= 0x2069);
    return (control && value != '\n' && value != '\t') || reorders;
}

std::size_t edit_distance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == right[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string printable(std::string_view text) {
    std::string shown;
    while (!text.empty()) {
        const std::optional<CodePoint> point = first_code_point(text);
        const std::size_t length = point ? point->length : 1;
        if (point && !steers_a_terminal(point->value)) {
            shown += text.substr(0, length);
        } else if (length == 1) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        } else if (point) {
            shown += fmt::format("\\u{:04x}", static_cast<unsigned>(point->value));
        }
        text.remove_prefix(length);
    }
    return shown;
}

std::string printable_line(std::string_view text) {
    return replace_all(replace_all(printable(text), "\n", "\\n"), "\t", "\\t");
}

std::string html_escaped(std::string_view text) {
    constexpr std::string_view special = "&<>\"'";
    constexpr std::array names{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    std::string html;
    for (const char letter : printable(text)) {
        if (const std::size_t which = special.find(letter); which != std::string_view::npos) {
            html += names.at(which);
        } else {
            html += letter;
        }
    }
    return html;
}

std::string excerpt(std::string_view text, Bytes most) {
    if (text.size() <= most.count) {
        return std::string(text);
    }
    std::size_t end = most.count;
    while (end > 0 && end + 3 > most.count && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80) {
        --end;
    }
    return std::string(text.substr(0, end)) + "…";
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, start);
        pieces.emplace_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    return pieces;
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find('\n')));
        text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
    }
    return lines;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string replaced;
    for (std::size_t found = 0; (found = text.find(from)) != std::string_view::npos;) {
        replaced.append(text.substr(0, found)).append(to);
        text.remove_prefix(found + from.size());
    }
    return replaced.append(text);
}

std::string replace_each(std::string text, const std::map<std::string, std::string>& replacements) {
    for (const auto& [from, to] : replacements) {
        text = replace_all(text, from, to);
    }
    return text;
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string suggest(std::string_view given, std::span<const std::string> choices) {
    const std::string wanted = lower_case(given.substr(0, 100));
    const auto distance = [&](const std::string& choice) {
        const std::size_t edits = edit_distance(wanted, lower_case(choice));
        return wanted.size() >= 3 && contains(choice, wanted) ? std::min<std::size_t>(edits, 2) : edits;
    };
    std::string all = fmt::format("The choices are: {}.", fmt::join(choices, ", "));
    const auto nearest = std::ranges::min_element(choices, {}, distance);
    if (nearest == choices.end() || distance(*nearest) > std::max<std::size_t>(2, nearest->size() / 3)) {
        return all;
    }
    return fmt::format("Did you mean \"{}\"? {}", *nearest, all);
}

std::string first_free_name(const std::string& stem, std::string_view separator,
                            const std::function<bool(const std::string&)>& is_taken) {
    std::string name = stem;
    for (int number = 2; is_taken(name); ++number) {
        name = fmt::format("{}{}{}", stem, separator, number);
    }
    return name;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string to_text(Bytes size) {
    if (size < kibibytes(1)) {
        return counted(size.count, "byte");
    }
    const bool small = size < mebibytes(1);
    const Bytes unit = small ? kibibytes(1) : mebibytes(1);
    return fmt::format("{:.{}f} {}", static_cast<double>(size.count) / static_cast<double>(unit.count),
                       size.count % unit.count == 0 ? 0 : 1, small ? "KiB" : "MiB");
}

std::string to_text(Seconds time) {
    return fmt::format("{:g} s", std::chrono::round<std::chrono::milliseconds>(time) / Seconds(1));
}

std::string signal_name(int signal) {
    const char* name = ::sigabbrev_np(signal);
    return name != nullptr ? fmt::format("SIG{}", name) : fmt::format("SIG{}", signal);
}

}  // namespace judge
