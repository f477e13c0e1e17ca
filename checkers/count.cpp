#include "detail/bytes.hpp"
#include "detail/compare.hpp"
#include "detail/line_order.hpp"
#include "detail/skip.hpp"

namespace checkers {
namespace {

// Tells whether a token, given in pieces, is digits with no leading zero.
class CountSyntax {
public:
    void feed(std::string_view piece) {
        if (length_ == 0) {
            starts_with_zero_ = piece.starts_with('0');
        }
        length_ += piece.size();
        only_digits_ = only_digits_ && leading(piece, is_digit) == piece.size();
    }

    bool valid() const { return only_digits_ && (length_ == 1 || !starts_with_zero_); }

    // Passes the rest of the token, but stops at a byte that is no digit.
    bool valid_with_rest(Reader& reader) {
        reader.take(is_digit, [this](std::string_view piece) { feed(piece); });
        return valid() && !reader.next_is(is_token_byte);
    }

private:
    std::uint64_t length_ = 0;
    bool starts_with_zero_ = false;
    bool only_digits_ = true;
};

class CountCheck {
public:
    CountCheck(Reader& answer, Reader& output) : answer_(answer), output_(output) {}

    Result run() {
        std::optional<Difference> difference;
        while (!difference && answer_valid_ && tokens_left()) {
            difference = pass_count();
        }
        if (!answer_valid_) {
            return faulty_answer();
        }
        if (!difference) {
            return {.outcome = Outcome::accepted, .message = {}};
        }
        return wrong_unless_answer_is_faulty(*difference);
    }

private:
    bool tokens_left() {
        answer_.skip(is_space);
        output_.skip(is_space);
        answer_.mark();
        return !answer_.at_end() || !output_.at_end();
    }

    std::optional<Difference> pass_count() {
        if (answer_.at_end() || output_.at_end()) {
            Difference difference = early_end(answer_, output_, Unit::token);
            remark_on_output(difference, CountSyntax());
            return difference;
        }
        ++counts_;
        CountSyntax expected;
        take_common(answer_, output_, true, is_digit, [&](std::string_view piece) { expected.feed(piece); });
        if (!answer_.next_is(is_token_byte) && !output_.next_is(is_token_byte)) {
            answer_valid_ = expected.valid();
            return std::nullopt;
        }
        answer_.mark();
        output_.mark();
        Difference difference(answer_, output_, Unit::token);
        remark_on_output(difference, expected);
        answer_valid_ = expected.valid_with_rest(answer_);
        return difference;
    }

    void remark_on_output(Difference& difference, CountSyntax read_so_far) {
        if (!read_so_far.valid_with_rest(output_)) {
            difference.remark = "that is not a plain decimal count";
        }
    }

    Result wrong_unless_answer_is_faulty(Difference& difference) {
        const std::uint64_t wrong_count = counts_ + (difference.ended == Ended::neither ? 0 : 1);
        LineOrderWatch order(answer_, output_, difference);
        for (answer_.skip(is_space); !answer_.at_end(); answer_.skip(is_space)) {
            answer_.mark();
            ++counts_;
            if (!CountSyntax().valid_with_rest(answer_)) {
                return faulty_answer();
            }
        }
        if (order.only_order_differs()) {
            difference.remark = line_order_hint;
        }
        const std::string total = std::to_string(counts_);
        const std::string label = wrong_count > counts_
                                      ? "the answer has " + total + (counts_ == 1 ? " count" : " counts")
                                      : "count " + std::to_string(wrong_count) + " of " + total;
        return {.outcome = Outcome::wrong_answer, .message = describe(difference, label)};
    }

    Result faulty_answer() {
        const Location place = answer_.marked_place();
        return {
            .outcome = Outcome::judge_error,
            .message = "line " + std::to_string(place.position.line) +
                       " of the answer file: " + excerpt(place, Unit::token) +
                       " is not a plain decimal count; correct the file, or use another checker",
        };
    }

    Reader& answer_;
    Reader& output_;
    std::uint64_t counts_ = 0;  // Met in the answer so far.
    bool answer_valid_ = true;
};

}  // namespace

Result check_counts(Reader& answer, Reader& output) {
    return CountCheck(answer, output).run();
}

}  // namespace checkers
