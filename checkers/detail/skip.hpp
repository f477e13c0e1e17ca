#pragma once

#include <cstddef>

#include "bytes.hpp"
#include "reader.hpp"

// Moving both readers over text on which they agree.
namespace checkers {

// Passes all that the two files have in common, byte for byte or but for letter case.
void skip_common_bytes(Reader& answer, Reader& output, bool case_sensitive);

// Passes what the two files have in common of a run of bytes of the class, handing it to `sink` in pieces.
template <typename Class, typename Sink>
void take_common(Reader& answer, Reader& output, bool case_sensitive, Class belongs, Sink sink) {
    while (answer.next_is(belongs)) {
        const std::string_view got = output.peek();
        const std::string_view expected = answer.peek().substr(0, got.size());
        const std::string_view run = expected.substr(0, leading(expected, belongs));
        const std::size_t length = common_prefix(run, got, case_sensitive);
        sink(run.substr(0, length));
        answer.advance(length);
        output.advance(length);
        if (length < run.size() || got.empty()) {
            return;
        }
    }
}

// The rest are shortcuts: each may stop early, or not move at all, and never decides a verdict.

// From between tokens to between tokens, over text with the same spacing.
void skip_common_tokens(Reader& answer, Reader& output, bool case_sensitive);

// From between tokens to between tokens, over text with any spacing.
void skip_respaced_tokens(Reader& answer, Reader& output, bool case_sensitive);

// Over text that differs only in blanks at line ends. False if it did not move.
bool skip_padded_lines(Reader& answer, Reader& output);

}  // namespace checkers
