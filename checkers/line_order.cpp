#include "detail/line_order.hpp"

#include "detail/bytes.hpp"

namespace checkers {

void LineBag::add(std::string_view text) {
    LineBag bag = *this;  // A local stays in registers, where members could alias the text.
    for (const char byte : text) {
        if (is_newline(byte)) {
            if (bag.trimmed_hash_ != 0) {
                bag.sum_ += hash_step(hash_step(bag.trimmed_hash_, 0), bag.trimmed_hash_ >> 32U);
                bag.lines_to_last_visible_ = bag.lines_ + 1;
            }
            ++bag.lines_;
            bag.line_hash_ = bag.trimmed_hash_ = 0;
        } else {
            bag.line_hash_ = hash_step(bag.line_hash_, static_cast<unsigned char>(byte));
            bag.trimmed_hash_ = is_blank(byte) ? bag.trimmed_hash_ : bag.line_hash_;
            bag.visible_bytes_ += is_blank(byte) ? 0U : 1U;
        }
    }
    *this = bag;
}

bool LineBag::same_lines(const LineBag& other) const {
    const auto finished = [](LineBag bag) {
        bag.add("\n");
        return std::array{bag.sum_, bag.lines_to_last_visible_, bag.visible_bytes_};
    };
    return finished(*this) == finished(other);
}

LineOrderWatch::LineOrderWatch(Reader& answer, Reader& output, const Difference& difference)
    : answer_(answer), output_(output) {
    const Position& left = difference.expected.position;
    const Position& right = difference.got.position;
    if (difference.ended != Ended::neither || left.line != right.line || left.column != right.column) {
        return;
    }
    // Earlier lines can be left out only if they matched each other, and not a part of these two.
    const std::optional<std::string_view> expected = answer.since(left.offset - left.column);
    const std::optional<std::string_view> got = output.since(right.offset - right.column);
    if (!expected || !got || expected->substr(0, left.column) != got->substr(0, right.column)) {
        return;
    }
    complete_ = true;
    expected_.add(*expected);
    got_.add(*got);
    answer.listen([this](std::string_view text) { add(expected_, text); });
    output.listen([this](std::string_view text) { add(got_, text); });
}

LineOrderWatch::~LineOrderWatch() {
    answer_.listen(nullptr);
    output_.listen(nullptr);
}

bool LineOrderWatch::only_order_differs() {
    if (!complete_) {
        return false;
    }
    allowance_ = UINT64_MAX;
    while (!answer_.at_end()) {
        answer_.advance(answer_.peek().size());
    }
    // An output with more text than the answer need not be read to its end, which it may not have.
    while (got_.visible_bytes() <= expected_.visible_bytes() && !output_.at_end()) {
        output_.advance(output_.peek().size());
    }
    return expected_.same_lines(got_);
}

void LineOrderWatch::add(LineBag& bag, std::string_view text) {
    complete_ = complete_ && text.size() <= allowance_;
    if (complete_) {
        allowance_ -= text.size();
        bag.add(text);
    }
}

}  // namespace checkers
