#include "detail/tolerance.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace checkers {
namespace {

constexpr std::int64_t estimated_digits = 18;
constexpr std::int64_t estimated_range = 100;  // A product of two estimates still fits a double.

constexpr auto powers_of_ten = [] {
    std::array<double, estimated_range + estimated_digits + 1> powers{};
    long double power = 1;
    for (double& entry : powers) {
        entry = static_cast<double>(power);
        power *= 10;
    }
    return powers;
}();

// The value to about 15 digits; out of range it is NaN, for which no comparison holds.
double estimate(const Decimal& number) {
    if (std::abs(number.exponent) > estimated_range) {
        return std::nan("");
    }
    const std::string_view digits = std::string_view(number.digits).substr(0, estimated_digits);
    std::int64_t whole = 0;
    for (const char digit : digits) {
        whole = whole * 10 + (digit - '0');
    }
    const std::int64_t scale = number.exponent - std::ssize(digits);
    const double power = powers_of_ten[static_cast<std::size_t>(std::abs(scale))];
    const auto value = static_cast<double>(number.negative ? -whole : whole);
    return scale < 0 ? value / power : value * power;
}

// The size of a × b. Its digits may start or end with zeros, which sum_is_negative allows.
Decimal size_of_product(const Decimal& a, const Decimal& b) {
    std::string digits(a.digits.size() + b.digits.size(), '0');
    for (std::size_t i = a.digits.size(); i-- > 0;) {
        int carry = 0;
        for (std::size_t j = b.digits.size(); j-- > 0;) {
            carry += digits[i + j + 1] - '0' + (a.digits[i] - '0') * (b.digits[j] - '0');
            digits[i + j + 1] = static_cast<char>('0' + carry % 10);
            carry /= 10;
        }
        digits[i] = static_cast<char>('0' + carry);
    }
    return {.negative = false, .digits = std::move(digits), .exponent = a.exponent + b.exponent};
}

struct SignedTerm {
    const Decimal* number;
    int sign;
};

bool sum_is_negative(std::array<SignedTerm, 3> terms) {
    std::ranges::sort(terms, std::greater{}, [](const SignedTerm& term) { return term.number->exponent; });
    std::vector<int> columns;                           // Most significant first.
    std::int64_t top = terms.front().number->exponent;  // The exponent of a term that starts in column 0.
    for (const auto& [number, sign] : terms) {
        // Beyond one empty column, the width of a gap cannot change the sign: 1e999999 costs no more than 1.
        top = std::min(top, number->exponent + std::ssize(columns) + 1);
        auto column = static_cast<std::size_t>(top - number->exponent);
        columns.resize(std::max(columns.size(), column + number->digits.size()));
        for (const char digit : number->digits) {
            columns[column++] += (number->negative ? -sign : sign) * (digit - '0');
        }
    }
    // All later columns together are worth less than 3 in the current one.
    int sum = 0;
    for (std::size_t i = 0; i < columns.size() && std::abs(sum) < 3; ++i) {
        sum = sum * 10 + columns[i];
    }
    return sum < 0;
}

bool exactly_within(const Decimal& answer, const Decimal& output, const Decimal& bound) {
    return std::ranges::none_of(std::array{1, -1}, [&](int sign) {
        return sum_is_negative({{{.number = &bound, .sign = 1},
                                 {.number = &answer, .sign = sign},
                                 {.number = &output, .sign = -sign}}});
    });
}

}  // namespace

bool Tolerance::admits(const Decimal& answer, const Decimal& output) const {
    // Doubles settle nearly every right number. The doubt is far above their rounding errors.
    const double expected = estimate(answer);
    const double got = estimate(output);
    const double doubt = 1e-13 * (std::abs(expected) + std::abs(got));
    const double error = std::abs(got - expected) + doubt;
    if (error < estimate(absolute) || error < estimate(relative) * std::abs(expected)) {
        return true;
    }
    return exactly_within(answer, output, absolute) ||
           exactly_within(answer, output, size_of_product(relative, answer));
}

}  // namespace checkers
