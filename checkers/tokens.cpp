#include <algorithm>

#include "detail/bytes.hpp"
#include "detail/compare.hpp"
#include "detail/skip.hpp"

namespace checkers {
namespace {

class TokenComparison {
public:
    TokenComparison(Reader& answer, Reader& output, const Rules& rules)
        : answer_(answer), output_(output), rules_(rules) {}

    std::optional<Difference> run() {
        while (true) {
            take_shortcuts();
            const bool spacing_allowed =
                rules_.line_ends == LineEnds::none ? pass_spaces() : pass_spaces_by_lines();
            if (answer_.at_end() != output_.at_end()) {
                return early_end(answer_, output_, Unit::token);
            }
            if (!spacing_allowed) {
                return Difference(answer_, output_, Unit::spaces);
            }
            if (answer_.at_end()) {
                return std::nullopt;
            }
            if (std::optional<Difference> difference = pass_token()) {
                return difference;
            }
        }
    }

private:
    // Where one number is written differently the next ones tend to be, and a shortcut would only cost time.
    static constexpr int tokens_between_tries = 256;

    void take_shortcuts() {
        // One may stop within a run of white space, and such rules are about the whole run.
        if (rules_.line_ends == LineEnds::presence ||
            (rules_.line_ends == LineEnds::number && rules_.space_sensitive)) {
            return;
        }
        if (tokens_until_shortcut_ > 0) {
            --tokens_until_shortcut_;
            return;
        }
        skip_common_tokens(answer_, output_, rules_.case_sensitive);
        if (!rules_.space_sensitive && rules_.line_ends == LineEnds::none) {
            skip_respaced_tokens(answer_, output_, rules_.case_sensitive);
        }
    }

    void mark() {
        answer_.mark();
        output_.mark();
    }

    bool pass_spaces() {
        bool allowed = true;
        if (rules_.space_sensitive) {
            take_common(answer_, output_, true, is_space, [](std::string_view) {});
            mark();
            allowed = !answer_.next_is(is_space) && !output_.next_is(is_space);
        }
        answer_.skip(is_space);
        output_.skip(is_space);
        return allowed;
    }

    static std::uint64_t pass_line_ends(Reader& reader) {
        std::uint64_t count = 0;
        reader.take(is_space, [&](std::string_view piece) {
            count += static_cast<std::uint64_t>(std::count(piece.begin(), piece.end(), '\n'));
        });
        return count;
    }

    // All must match, but for the newline that ends the last line.
    bool pass_equal_spaces() {
        bool line_has_ended = answer_.offset() == 0;
        take_common(answer_, output_, true, is_space, [&](std::string_view piece) {
            line_has_ended = piece.empty() ? line_has_ended : piece.back() == '\n';
        });
        const bool may_end_line = !line_has_ended && (answer_.at_end() || output_.at_end());
        for (Reader* reader : {&answer_, &output_}) {
            reader->advance(may_end_line && reader->peek(2) == "\n" ? 1 : 0);
        }
        return pass_spaces();
    }

    bool pass_spaces_by_lines() {
        if (rules_.space_sensitive) {
            return pass_equal_spaces();
        }
        const bool is_start = answer_.offset() == 0;
        mark();
        const std::uint64_t expected = pass_line_ends(answer_);
        const std::uint64_t got = pass_line_ends(output_);
        if (answer_.at_end() || expected == got) {
            return true;
        }
        return rules_.line_ends == LineEnds::presence && (is_start || (expected > 0 && got > 0));
    }

    std::optional<Difference> pass_token() {
        std::uint64_t common = 0;
        expected_.reset();
        take_common(answer_, output_, rules_.case_sensitive, is_token_byte, [&](std::string_view piece) {
            common += piece.size();
            if (rules_.tolerance) {
                expected_.feed(piece);
            }
        });
        if (!answer_.next_is(is_token_byte) && !output_.next_is(is_token_byte)) {
            return std::nullopt;
        }
        mark();
        if (!rules_.tolerance) {
            return token_difference(std::min<std::uint64_t>(common, 1), "");
        }
        return pass_number(*rules_.tolerance, common);
    }

    // Goes on from the first unequal byte of two tokens, the `common` bytes before it being parsed already.
    std::optional<Difference> pass_number(const Tolerance& tolerance, std::uint64_t common) {
        got_ = expected_;
        answer_.take(is_token_byte, [&](std::string_view piece) { expected_.feed(piece); });
        const Decimal* expected = expected_.finish();
        if (expected == nullptr) {
            return token_difference(common, "");
        }
        output_.take(is_token_byte, [&](std::string_view piece) { got_.feed(piece); });
        const Decimal* got = got_.finish();
        if (got == nullptr) {
            return token_difference(common, "that is not a decimal number");
        }
        if (!tolerance.admits(*expected, *got)) {
            return token_difference(common, "the error is over the tolerance");
        }
        tokens_until_shortcut_ = tokens_between_tries;
        return std::nullopt;
    }

    Difference token_difference(std::uint64_t lead_in, std::string_view remark) {
        Difference difference(answer_, output_, Unit::token);
        difference.lead_in = lead_in;
        difference.remark = remark;
        return difference;
    }

    Reader& answer_;
    Reader& output_;
    const Rules& rules_;
    DecimalParser expected_;
    DecimalParser got_;
    int tokens_until_shortcut_ = 0;
};

}  // namespace

std::optional<Difference> compare_tokens(Reader& answer, Reader& output, const Rules& rules) {
    return TokenComparison(answer, output, rules).run();
}

}  // namespace checkers
