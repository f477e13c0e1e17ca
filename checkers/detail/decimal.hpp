#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace checkers {

// The number ±0.digits × 10^exponent. The digits have no leading or trailing zero, and zero has none at all.
struct Decimal {
    bool negative = false;
    std::string digits;
    std::int64_t exponent = 0;
};

// Reads the package format's float grammar from a token of any length, given in pieces.
class DecimalParser {
public:
    // Later digits are replaced by their hash. That keeps the value between the same two neighbours of this
    // many digits, and keeps equal numbers equal and different ones different.
    static constexpr std::size_t exact_digits = 1000;

    // Starts a new token, keeping the memory of the last.
    void reset();
    void feed(std::string_view piece);
    // The number, valid until the next reset; null if the token is not one. Call it once a token.
    const Decimal* finish();

private:
    enum class Part { start, whole, fraction, exponent_start, exponent, invalid };

    void add_digits(std::string_view digits);
    void add_exponent_digits(std::string_view digits);
    Part part_after(char symbol);

    Decimal number_;
    Part part_ = Part::start;
    bool has_digits_ = false;  // In the significand, or in the exponent once that has begun.
    bool exponent_negative_ = false;
    std::int64_t written_exponent_ = 0;
    std::uint64_t tail_length_ = 0;
    std::uint64_t tail_hash_ = 0;
};

}  // namespace checkers
