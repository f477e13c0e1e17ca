#include "judge/authoring/explain/difference.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <utility>

#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

using Texts = std::vector<std::string>;

Texts tokens_in(std::string_view text) {
    return split(text, " \t\r\n");
}

// Without blank ones, and with single spaces.
Texts tidy_lines(std::string_view text) {
    Texts lines;
    for (const std::string_view line : lines_of(text)) {
        std::string tidy;
        for (const std::string& token : tokens_in(line)) {
            tidy += (tidy.empty() ? "" : " ") + token;
        }
        if (!tidy.empty()) {
            lines.push_back(std::move(tidy));
        }
    }
    return lines;
}

Texts in_order(Texts texts) {
    std::ranges::sort(texts);
    return texts;
}

std::string in_quotes(std::string_view text) {
    return fmt::format("\"{}\"", printable_line(excerpt(text, Bytes{60})));
}

std::optional<std::int64_t> integer_in(std::string_view text) {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

bool is_wrapped(std::string_view expected, std::string_view printed) {
    const std::optional<std::int64_t> right = integer_in(expected);
    const std::optional<std::int64_t> wrong = integer_in(printed);
    return right && wrong && *right != *wrong &&
           (*wrong == static_cast<std::int32_t>(*right) ||
            std::cmp_equal(*wrong, static_cast<std::uint32_t>(*right)));
}

std::optional<Fault> difference_in_tokens(const Texts& expected, const Texts& printed) {
    const auto holds_for_all = [&](const auto& alike) {
        return std::ranges::equal(expected, printed, [&](const std::string& right, const std::string& wrong) {
            return right == wrong || alike(right, wrong);
        });
    };
    const auto [right, wrong] = std::ranges::mismatch(expected, printed);
    if (holds_for_all([](std::string_view one, std::string_view other) {
            return lower_case(one) == lower_case(other);
        })) {
        return Fault{.cause = "letter-case",
                     .message = fmt::format("the output differs only in letter case: {} for {}",
                                            in_quotes(*wrong), in_quotes(*right))};
    }
    if (holds_for_all(is_wrapped)) {
        return Fault{
            .cause = "wrapped-value",
            .message = fmt::format(
                "the output differs only by a wrapped 32-bit value: {} for {}, which needs a 64-bit type",
                *wrong, *right)};
    }
    return std::nullopt;
}

std::optional<Fault> extra_lines(const Texts& expected, const Texts& printed) {
    Texts extra;
    std::size_t matched = 0;
    for (const std::string& line : printed) {
        if (matched < expected.size() && line == expected[matched]) {
            ++matched;
        } else {
            extra.push_back(line);
        }
    }
    if (matched < expected.size() || extra.empty()) {
        return std::nullopt;
    }
    // Lines that look like the answer's own are more likely wrong answers than debugging.
    std::string alphabet = "0123456789 -.";
    for (const std::string& line : expected) {
        std::ranges::copy_if(line, std::back_inserter(alphabet),
                             [&](char letter) { return alphabet.find(letter) == std::string::npos; });
    }
    const auto foreign = std::ranges::find_if(extra, [&](const std::string& line) {
        return line.find_first_not_of(alphabet) != std::string::npos;
    });
    return Fault{.cause = "extra-lines",
                 .message = fmt::format("the output differs only by {}, such as {}{}",
                                        counted(extra.size(), "extra line"),
                                        in_quotes(foreign == extra.end() ? extra.front() : *foreign),
                                        foreign == extra.end() ? ": debugging output, or answers too many"
                                                               : "; print debugging lines to stderr")};
}

}  // namespace

std::optional<Fault> slight_difference(std::string_view answer, std::string_view output) {
    const Texts expected = tokens_in(answer);
    const Texts printed = tokens_in(output);
    if (expected == printed) {
        return answer == output
                   ? std::nullopt
                   : std::optional(Fault{.cause = "white-space",
                                         .message = "the output differs only in spaces or line breaks"});
    }
    if (std::optional<Fault> fault = difference_in_tokens(expected, printed)) {
        return fault;
    }
    const Texts expected_lines = tidy_lines(answer);
    const Texts printed_lines = tidy_lines(output);
    if (in_order(expected_lines) == in_order(printed_lines)) {
        return Fault{.cause = "order", .message = "the output differs only in the order of its lines"};
    }
    const auto same_values = [](const std::string& one, const std::string& other) {
        return in_order(tokens_in(one)) == in_order(tokens_in(other));
    };
    if (std::ranges::equal(expected_lines, printed_lines, same_values)) {
        return Fault{.cause = "order",
                     .message = "the output differs only in the order of the values within a line"};
    }
    return extra_lines(expected_lines, printed_lines);
}

}  // namespace judge::authoring
