#include "judge/package/icpc/rules/command.hpp"

#include <sodium/crypto_hash_sha512.h>

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <set>
#include <span>

#include "judge/base/text/text.hpp"

namespace judge::package {
namespace {

constexpr std::int64_t largest_count = 100;

[[noreturn]] void refuse_count(const Yaml& yaml, std::string message) {
    yaml.refuse(std::move(message), "Write a count like 5, [2, 3, 5] or -4..=5, for 1 to 100 tests.");
}

std::int64_t count_value(const Yaml& place, std::string_view text) {
    constexpr std::int64_t largest = 1'000'000'000'000'000'000;
    std::int64_t value = 0;
    const char* const end = std::to_address(text.end());
    const auto [rest, error] = std::from_chars(std::to_address(text.begin()), end, value);
    if (error != std::errc() || rest != end || value > largest || value < -largest) {
        refuse_count(place,
                     fmt::format("\"{}\" is not an integer that a count can have", excerpt(text, Bytes{60})));
    }
    return value;
}

// Takes the text up to the closing quote off `rest`. False if there is none.
bool take_quoted(char quote, std::string_view& rest, std::string& word) {
    for (; !rest.empty() && rest.front() != quote; rest.remove_prefix(1)) {
        if (quote == '"' && (rest.starts_with("\\\"") || rest.starts_with("\\\\"))) {
            rest.remove_prefix(1);
        }
        word += rest.front();
    }
    const bool is_closed = !rest.empty();
    rest.remove_prefix(is_closed ? 1 : 0);
    return is_closed;
}

}  // namespace

std::optional<std::vector<std::string>> shell_words(std::string_view command) {
    std::vector<std::string> words;
    bool in_word = false;
    while (!command.empty()) {
        const char letter = command.front();
        command.remove_prefix(1);
        if (contains(" \t\r\n", std::string_view(&letter, 1))) {
            in_word = false;
            continue;
        }
        words.resize(words.size() + (in_word ? 0 : 1));
        in_word = true;
        if (letter == '"' || letter == '\'') {
            if (!take_quoted(letter, command, words.back())) {
                return std::nullopt;
            }
        } else if (letter != '\\') {
            words.back() += letter;
        } else if (command.empty()) {
            return std::nullopt;
        } else {
            words.back() += command.front();
            command.remove_prefix(1);
        }
    }
    return words;
}

std::uint32_t seed_of_command(std::string_view salt, std::int64_t count, std::string_view command) {
    const std::string text =
        fmt::format("{}{}{}", salt, count == 1 ? "" : fmt::format(":{}", count - 1), trimmed(command));
    std::array<unsigned char, crypto_hash_sha512_BYTES> hash{};
    crypto_hash_sha512(hash.data(), reinterpret_cast<const unsigned char*>(text.data()), text.size());
    std::uint32_t seed = 0;
    for (const unsigned char byte : std::span(hash).last<4>()) {
        seed = (seed << 8U) | byte;
    }
    return seed & 0x7FFF'FFFFU;
}

std::vector<std::int64_t> read_count(const Yaml& yaml) {
    std::vector<std::int64_t> values;
    if (yaml.is_list()) {
        for (const Yaml& item : yaml.items()) {
            values.push_back(count_value(item, item.text()));
        }
        if (std::set(values.begin(), values.end()).size() < values.size()) {
            refuse_count(yaml, "this count has a value twice");
        }
    } else {
        const std::string text = yaml.text();
        const std::size_t dots = text.find("..=");
        const std::int64_t first = dots == std::string::npos ? 1 : count_value(yaml, text.substr(0, dots));
        const std::int64_t last = count_value(yaml, dots == std::string::npos ? text : text.substr(dots + 3));
        for (std::int64_t value = first; value <= last && value <= first + largest_count; ++value) {
            values.push_back(value);
        }
    }
    if (values.empty() || std::ssize(values) > largest_count) {
        refuse_count(yaml, values.empty() ? "this count gives no test" : "this count gives too many tests");
    }
    return values;
}

}  // namespace judge::package
