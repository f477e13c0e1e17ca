#include "skip.hpp"

#include "normalized.hpp"

namespace checkers {
namespace {

template <typename Form>
bool skip_normalized(Reader& answer, Reader& output, bool case_sensitive) {
    Normalized<Form> expected(answer);
    Normalized<Form> got(output);
    // Keeping the two texts level wastes no work when one file has much more white space.
    while ((expected.text().size() <= got.text().size() ? expected : got).extend()) {
    }
    std::size_t length = common_prefix(expected.text(), got.text(), case_sensitive);
    length -= trailing(expected.text().substr(0, length), Form::unsettled);
    if (length == 0) {
        return false;
    }
    answer.advance(expected.raw_length(length));
    output.advance(got.raw_length(length));
    return true;
}

}  // namespace

void skip_common_bytes(Reader& answer, Reader& output, bool case_sensitive) {
    while (const std::size_t length = common_prefix(answer.peek(), output.peek(), case_sensitive)) {
        answer.advance(length);
        output.advance(length);
    }
}

void skip_common_tokens(Reader& answer, Reader& output, bool case_sensitive) {
    std::size_t length = 0;
    do {
        const std::string_view expected = answer.peek(Place::context);
        length = common_prefix(expected, output.peek(Place::context), case_sensitive);
        length -= trailing(expected.substr(0, length), is_token_byte);
        answer.advance(length);
        output.advance(length);
    } while (length > 0);
}

void skip_respaced_tokens(Reader& answer, Reader& output, bool case_sensitive) {
    skip_normalized<SqueezeSpaces>(answer, output, case_sensitive);
}

bool skip_padded_lines(Reader& answer, Reader& output, bool case_sensitive) {
    return skip_normalized<TrimLineEnds>(answer, output, case_sensitive);
}

}  // namespace checkers
