#include "detail/encoding.hpp"

namespace checkers {

bool looks_like_utf16(Reader& reader) {
    constexpr std::size_t sample_size = 64;
    const std::string_view sample = reader.peek(sample_size).substr(0, sample_size);
    if (sample.starts_with("\xFF\xFE") || sample.starts_with("\xFE\xFF")) {
        return true;
    }
    // Without a mark, ask for a whole line or a whole sample in which just every other byte is NUL.
    const bool has_line = sample.size() >= 4 && sample.find('\n') != std::string_view::npos;
    if (sample.size() % 2 != 0 || (!has_line && sample.size() < sample_size)) {
        return false;
    }
    const auto breaks_pattern = [=](std::size_t i) { return (sample[i] == 0) == (sample[i + 1] == 0); };
    return first_index(sample.size() - 1, breaks_pattern) == sample.size() - 1;
}

bool drop_byte_order_mark(Reader& reader) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    if (!reader.peek(mark.size()).starts_with(mark)) {
        return false;
    }
    reader.drop_prefix(mark.size());
    return true;
}

}  // namespace checkers
