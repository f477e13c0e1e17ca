#include "detail/decimal.hpp"

#include "detail/bytes.hpp"

namespace checkers {

void DecimalParser::reset() {
    number_.negative = false;
    number_.digits.clear();
    number_.exponent = 0;
    part_ = Part::start;
    has_digits_ = false;
    exponent_negative_ = false;
    written_exponent_ = 0;
    tail_length_ = 0;
    tail_hash_ = 0;
}

void DecimalParser::feed(std::string_view piece) {
    while (!piece.empty() && part_ != Part::invalid) {
        const std::size_t length = leading(piece, is_digit);
        if (length == 0) {
            part_ = part_after(piece.front());
            piece.remove_prefix(1);
            continue;
        }
        if (part_ == Part::exponent_start || part_ == Part::exponent) {
            add_exponent_digits(piece.substr(0, length));
        } else {
            add_digits(piece.substr(0, length));
        }
        has_digits_ = true;
        piece.remove_prefix(length);
    }
}

const Decimal* DecimalParser::finish() {
    if (part_ == Part::invalid || !has_digits_) {
        return nullptr;
    }
    std::string& digits = number_.digits;
    if (tail_hash_ != 0) {
        digits += std::to_string(tail_hash_);
    }
    digits.resize(digits.find_last_not_of('0') + 1);
    number_.exponent += exponent_negative_ ? -written_exponent_ : written_exponent_;
    if (digits.empty()) {
        number_.negative = false;
        number_.exponent = 0;
    }
    return &number_;
}

void DecimalParser::add_digits(std::string_view digits) {
    if (part_ == Part::start) {
        part_ = Part::whole;
    }
    if (number_.digits.empty()) {
        const std::size_t zeros = leading(digits, [](char c) { return c == '0'; });
        digits.remove_prefix(zeros);
        number_.exponent -= part_ == Part::fraction ? static_cast<std::int64_t>(zeros) : 0;
    }
    number_.exponent += part_ == Part::whole ? static_cast<std::int64_t>(digits.size()) : 0;

    const std::size_t kept = std::min(digits.size(), exact_digits - number_.digits.size());
    number_.digits += digits.substr(0, kept);
    for (const char digit : digits.substr(kept)) {
        ++tail_length_;
        if (digit != '0') {  // Trailing zeros must leave no trace.
            tail_hash_ = hash_step(tail_hash_, tail_length_ * 10 + static_cast<std::uint64_t>(digit - '0'));
        }
    }
}

void DecimalParser::add_exponent_digits(std::string_view digits) {
    // A larger exponent keeps its remainder by this prime, so that it stays both huge and distinct.
    constexpr std::int64_t huge = 99'999'999'999'999'997;
    part_ = Part::exponent;
    for (const char digit : digits) {
        written_exponent_ = written_exponent_ * 10 + (digit - '0');
        if (written_exponent_ >= huge) {
            written_exponent_ = huge + written_exponent_ % huge;
        }
    }
}

DecimalParser::Part DecimalParser::part_after(char symbol) {
    const bool is_sign = symbol == '+' || symbol == '-';
    if (is_sign && part_ == Part::start) {
        number_.negative = symbol == '-';
        return Part::whole;
    }
    if (is_sign && part_ == Part::exponent_start) {
        exponent_negative_ = symbol == '-';
        return Part::exponent;
    }
    if (symbol == '.' && (part_ == Part::start || part_ == Part::whole)) {
        return Part::fraction;
    }
    if (to_lower(symbol) == 'e' && has_digits_ && part_ != Part::exponent) {
        has_digits_ = false;
        return Part::exponent_start;
    }
    return Part::invalid;
}

}  // namespace checkers
