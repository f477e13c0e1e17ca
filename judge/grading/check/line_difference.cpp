#include "judge/grading/check/line_difference.hpp"

#include <algorithm>
#include <cmath>

#include "judge/base/text/text.hpp"
#include "judge/grading/check/validator_protocol.hpp"

namespace judge::grading {
namespace {

// The bytes of two lines at which they part.
struct Parting {
    std::size_t expected = 0;
    std::size_t output = 0;
};

using OptionalLine = std::optional<std::string_view>;

OptionalLine take_line(std::string_view& text) {
    if (text.empty()) {
        return std::nullopt;
    }
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

// Moves `place` to the start of the token.
std::string_view token_from(std::string_view line, std::size_t& place) {
    constexpr std::string_view blanks = " \t\r\v\f";
    place = std::min(line.size(), line.find_first_not_of(blanks, place));
    return line.substr(place, line.find_first_of(blanks, place) - place);
}

bool tokens_agree(std::string_view expected, std::string_view output, const LineRules& rules) {
    if (expected == output || (rules.ignores_case && lower_case(expected) == lower_case(output))) {
        return true;
    }
    const std::optional<double> wanted = parse_score(expected);
    const std::optional<double> given = parse_score(output);
    if (!wanted || !given) {
        return false;
    }
    const double error = std::abs(*wanted - *given);
    return (rules.absolute_tolerance && error <= *rules.absolute_tolerance) ||
           (rules.relative_tolerance && error <= *rules.relative_tolerance * std::abs(*wanted));
}

std::size_t common_start(std::string_view left, std::string_view right) {
    return static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
}

std::optional<Parting> parting_of_tokens(std::string_view expected, std::string_view output,
                                         const LineRules& rules) {
    for (Parting place; place.expected < expected.size() || place.output < output.size();) {
        const std::string_view wanted = token_from(expected, place.expected);
        const std::string_view given = token_from(output, place.output);
        if (!tokens_agree(wanted, given, rules)) {
            const std::size_t same = common_start(wanted, given);
            return Parting{.expected = place.expected + same, .output = place.output + same};
        }
        place.expected += wanted.size();
        place.output += given.size();
    }
    return std::nullopt;
}

std::optional<Parting> parting_of(OptionalLine expected, OptionalLine output, const LineRules& rules) {
    if (expected == output) {
        return std::nullopt;
    }
    if (rules.by_tokens) {
        return parting_of_tokens(expected.value_or(""), output.value_or(""), rules);
    }
    const std::size_t same = common_start(expected.value_or(""), output.value_or(""));
    return Parting{.expected = same, .output = same};
}

std::optional<LinePiece> piece_around(OptionalLine line, std::size_t focus) {
    constexpr std::size_t reach = 600;
    if (!line) {
        return std::nullopt;
    }
    const std::size_t start = focus - std::min(focus, reach);
    return LinePiece{.text = std::string(line->substr(start, 2 * reach)),
                     .focus = focus - start,
                     .cut_before = start > 0,
                     .cut_after = line->size() - start > 2 * reach};
}

std::size_t count_lines(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text, '\n')) +
           (text.empty() || text.ends_with('\n') ? 0 : 1);
}

DifferenceRow row_of(std::size_t line, OptionalLine wanted, OptionalLine given,
                     std::optional<Parting> parting) {
    return {.line = line,
            .differs = parting.has_value(),
            .expected = piece_around(wanted, parting.value_or(Parting{}).expected),
            .output = piece_around(given, parting.value_or(Parting{}).output)};
}

Difference difference_by(std::string_view expected, std::string_view output, const LineRules& rules) {
    constexpr std::size_t most_shown_whole = 20;
    constexpr std::size_t most_differing_shown = 8;
    Difference difference{.lines = std::max(count_lines(expected), count_lines(output))};
    const bool is_whole = difference.lines <= most_shown_whole;
    const auto add = [&](std::size_t line, OptionalLine wanted, OptionalLine given,
                         std::optional<Parting> parting) {
        if (line > (difference.rows.empty() ? 0 : difference.rows.back().line)) {
            difference.rows.push_back(row_of(line, wanted, given, parting));
        }
    };
    std::pair<OptionalLine, OptionalLine> before;
    bool follows_shown = false;
    for (std::size_t line = 1; line <= difference.lines; ++line) {
        const OptionalLine wanted = take_line(expected);
        const OptionalLine given = take_line(output);
        const std::optional<Parting> parting = parting_of(wanted, given, rules);
        const bool is_shown = parting && ++difference.differing_lines <= most_differing_shown;
        if (is_shown) {
            add(line - 1, before.first, before.second, std::nullopt);
        }
        if (is_whole || is_shown || (follows_shown && !parting)) {
            add(line, wanted, given, parting);
        }
        follows_shown = is_shown;
        before = {wanted, given};
    }
    return difference;
}

}  // namespace

LineRules line_rules_for(const Problem& problem, const TestCase& test) {
    const std::vector<std::string>& words = test.checker_arguments;
    const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    LineRules rules{
        .by_tokens = problem.checker != "exact" && !has("space_change_sensitive") && !has("exact_spacing"),
        .ignores_case = problem.checker == "tokens" && !has("case_sensitive")};
    for (std::size_t index = 1; index < words.size(); ++index) {
        const std::string& name = words[index - 1];
        if (name == "float_tolerance" || name == "float_absolute_tolerance") {
            rules.absolute_tolerance = parse_score(words[index]);
        }
        if (name == "float_tolerance" || name == "float_relative_tolerance") {
            rules.relative_tolerance = parse_score(words[index]);
        }
    }
    return rules;
}

Difference difference_of(std::string_view expected, std::string_view output, const LineRules& rules) {
    Difference difference = difference_by(expected, output, rules);
    return difference.differing_lines > 0 ? difference : difference_by(expected, output, {});
}

std::vector<DifferenceRow> rows_from(std::string_view expected, std::string_view output,
                                     const LineRules& rules, std::size_t first, std::size_t count) {
    std::vector<DifferenceRow> rows;
    for (std::size_t line = 1; rows.size() < count && !(expected.empty() && output.empty()); ++line) {
        const OptionalLine wanted = take_line(expected);
        const OptionalLine given = take_line(output);
        if (line >= first) {
            rows.push_back(row_of(line, wanted, given, parting_of(wanted, given, rules)));
        }
    }
    return rows;
}

}  // namespace judge::grading
