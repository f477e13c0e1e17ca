#include "judge/authoring/shrink/reducer.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "judge/base/text/text.hpp"

namespace judge::authoring::shrinking {

Reducer::Reducer(std::string_view text, std::function<bool(const std::string&)> still_fails, Seconds time)
    : still_fails_(std::move(still_fails)),
      deadline_(std::chrono::steady_clock::now() + time),
      ends_with_newline_(text.ends_with('\n')),
      tried_{std::hash<std::string_view>()(text)} {
    for (const std::string_view line : lines_of(text)) {
        Line& words = lines_.emplace_back(1);
        for (const char letter : line) {
            if (letter == ' ') {
                words.emplace_back();
            } else {
                words.back() += letter;
            }
        }
    }
}

std::string Reducer::joined(const Lines& lines) const {
    std::string text;
    for (const Line& line : lines) {
        for (const std::string& word : line) {
            text.append(&word == line.data() ? "" : " ").append(word);
        }
        text += ends_with_newline_ || &line != &lines.back() ? "\n" : "";
    }
    return text;
}

bool Reducer::offer(const Lines& candidate) {
    if (out_of_time()) {
        return false;
    }
    const std::string text = joined(candidate);
    if (!tried_.insert(std::hash<std::string_view>()(text)).second || !still_fails_(text)) {
        return false;
    }
    lines_ = candidate;
    return true;
}

bool Reducer::offer_recounted(Lines candidate, std::size_t line, std::size_t amount,
                              std::optional<std::size_t> exactly) {
    // A long line is data; a count would be at its start.
    constexpr std::size_t longest_header = 6;
    Line& words = candidate[line];
    for (std::size_t index = 0; index < (words.size() > longest_header ? 1 : words.size()); ++index) {
        const auto value =
            static_cast<std::size_t>(std::max<std::int64_t>(0, integer_in(words[index]).value_or(0)));
        if (value >= amount && value == exactly.value_or(value)) {
            std::string old = std::exchange(words[index], std::to_string(value - amount));
            if (offer(candidate)) {
                return true;
            }
            words[index] = std::move(old);
        }
    }
    return false;
}

std::optional<std::int64_t> integer_in(const std::string& word) {
    std::int64_t value = 0;
    std::from_chars(word.data(), word.data() + word.size(), value);
    return std::to_string(value) == word ? std::optional(value) : std::nullopt;
}

void halve_down(const Reducer& reducer, const std::function<std::size_t()>& count,
                const std::function<bool(std::size_t, std::size_t)>& remove) {
    for (std::size_t length = (count() + 1) / 2; length > 0; length = length == 1 ? 0 : (length + 1) / 2) {
        for (std::size_t first = 0; first < count() && !reducer.out_of_time();) {
            first += remove(first, std::min(length, count() - first)) ? 0 : length;
        }
    }
}

}  // namespace judge::authoring::shrinking
