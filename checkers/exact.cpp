#include "detail/bytes.hpp"
#include "detail/compare.hpp"
#include "detail/skip.hpp"

namespace checkers {
namespace {

bool at_line_end(Reader& reader) {
    return reader.at_end() || reader.next_is(is_newline);
}

bool only_blank_lines_left(Reader& reader) {
    reader.skip([](char c) { return any_holds(is_blank(c), is_newline(c)); });
    return reader.at_end();
}

// The last line of one file is complete in both: the other may have only blank lines left.
std::optional<Difference> compare_ends(Reader& answer, Reader& output) {
    const bool answer_ended = only_blank_lines_left(answer);
    const bool output_ended = only_blank_lines_left(output);
    if (answer_ended && output_ended) {
        return std::nullopt;
    }
    return early_end(answer, output, Unit::line);
}

// "9" for "92" is a wrong word, not an output that ends early.
bool only_rest_of_word_left(Reader& reader, const Location& place) {
    if (place.before.empty() || is_space(place.before.back()) || is_space(place.after.front())) {
        return false;
    }
    reader.skip(is_token_byte);
    return only_blank_lines_left(reader);
}

Difference line_difference(Reader& answer, Reader& output) {
    Difference difference(answer, output, Unit::line);
    // One byte tells whether the difference is inside a token.
    difference.lead_in = std::min<std::uint64_t>(difference.got.position.column, 1);
    if (only_blank_lines_left(output)) {
        if (!only_rest_of_word_left(answer, difference.expected)) {
            difference.ended = Ended::output;
        }
    } else if (only_blank_lines_left(answer) && !only_rest_of_word_left(output, difference.got)) {
        difference.ended = Ended::answer;
    }
    return difference;
}

}  // namespace

// Two lines are equal but for blanks at their ends just when, from their first unequal byte on, both are
// blank. So no run of blanks is ever held back, however long.
std::optional<Difference> compare_lines(Reader& answer, Reader& output, const Rules& rules) {
    while (true) {
        do {
            skip_common_bytes(answer, output, rules.case_sensitive);
        } while (skip_padded_lines(answer, output));

        answer.mark();
        output.mark();
        answer.skip(is_blank);
        output.skip(is_blank);
        if (!at_line_end(answer) || !at_line_end(output)) {
            return line_difference(answer, output);
        }
        if (answer.at_end() || output.at_end()) {
            return compare_ends(answer, output);
        }
    }
}

}  // namespace checkers
