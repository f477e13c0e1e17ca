#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

// A strict reader for input validators. It skips nothing: a validator spells out every space and newline.
//
//     int main() {
//         return judge::validate([](judge::Reader& input) {
//             input.integer("N", 1, 9);
//             input.newline();
//         });
//     }
namespace judge {

// The exit codes of the problem package format.
inline constexpr int exit_valid = 42;
inline constexpr int exit_invalid = 43;

// Both count from 1, and a column is a byte.
struct Position {
    std::size_t line = 1;
    std::size_t column = 1;
};

class InvalidInput : public std::runtime_error {
public:
    InvalidInput(Position where, const std::string& reason)
        : std::runtime_error("line " + std::to_string(where.line) + ", column " +
                             std::to_string(where.column) + ": " + reason) {}
};

// What an input did with the bounds that were stated for each name, for `judge verify` to report.
class BoundsLog {
public:
    template <class Number>
    void add(const std::string& name, Number value, std::optional<Number> low, std::optional<Number> high) {
        constexpr std::size_t most_names = 1000;
        const std::string key = without_indices(name);
        if (bounds_.size() < most_names || bounds_.contains(key)) {
            auto& [lower, upper] = bounds_[key];
            lower.add(value, low, -1);
            upper.add(value, high, 1);
        }
    }

    // A line for each bound: "lower" or "upper", its limit or "?" if that varied, 1 if it was reached, the
    // nearest value, and the name.
    void write(std::FILE* file) const {
        for (const auto& [name, sides] : bounds_) {
            sides.first.write(file, "lower", name);
            sides.second.write(file, "upper", name);
        }
    }

private:
    struct Side {
        std::optional<long double> limit;
        long double nearest = 0;
        bool varies = false;
        bool reached = false;

        template <class Number>
        void add(Number value, std::optional<Number> stated, int direction) {
            if (!stated) {
                return;
            }
            const auto number = static_cast<long double>(value);
            nearest = !limit || (number - nearest) * direction > 0 ? number : nearest;
            varies = varies || (limit && *limit != static_cast<long double>(*stated));
            reached = reached || value == *stated;
            limit = static_cast<long double>(*stated);
        }

        void write(std::FILE* file, const char* side, const std::string& name) const {
            if (limit) {
                std::fprintf(file, "%s ", side);
                varies ? std::fprintf(file, "?") : std::fprintf(file, "%.20Lg", *limit);
                std::fprintf(file, " %d %.20Lg %s\n", reached ? 1 : 0, nearest, name.c_str());
            }
        }
    };

    // "a[17]" becomes "a[i]", while "x1" and "x2" stay apart.
    static std::string without_indices(const std::string& name) {
        std::string plain;
        for (std::size_t at = 0; at < name.size(); ++at) {
            const std::size_t end = std::min(name.find_first_not_of("0123456789", at), name.size());
            if (end > at && at > 0 &&
                std::string_view("[(_#, ").find(name[at - 1]) != std::string_view::npos) {
                plain += 'i';
                at = end - 1;
            } else {
                plain += name[at];
            }
        }
        return plain;
    }

    std::map<std::string, std::pair<Side, Side>> bounds_;
};

// Each read throws InvalidInput unless the text continues with exactly what it asks for.
class Reader {
public:
    explicit Reader(std::string text, BoundsLog* bounds = nullptr)
        : text_(std::move(text)), bounds_(bounds) {}

    // Where the next read starts. Keep it to report a rule that can only be checked later.
    Position position() const { return position_; }

    bool at_end() const { return rest().empty(); }

    // The longest run of bytes from `alphabet`, in which "a-z" stands for a range.
    std::string word(const std::string& name, std::string_view alphabet, std::size_t shortest,
                     std::size_t longest) {
        const std::string letters = spelt_out(alphabet);
        const std::string_view found = rest().substr(0, rest().find_first_not_of(letters));
        if (found.size() < shortest || found.size() > longest) {
            throw InvalidInput(position_, name + " must have " + std::to_string(shortest) + " to " +
                                              std::to_string(longest) + " characters from " +
                                              std::string(alphabet) + ", found " +
                                              std::to_string(found.size()));
        }
        advance(found.size());
        return std::string(found);
    }

    // A number such as 3, -0.5 or 2.50, with no plus sign, leading zero, exponent or negative zero.
    double decimal(const std::string& name, double low, double high, std::size_t most_decimals) {
        const std::string_view number = rest().substr(0, rest().find_first_not_of("-.0123456789"));
        const std::string_view digits = number.substr(number.starts_with('-') ? 1 : 0);
        const std::string_view whole = digits.substr(0, digits.find('.'));
        if (whole.empty()) {
            reject_next("a number (" + name + ")");
        }
        double value = 0;
        const char* const last = number.data() + number.size();
        const auto parsed =
            std::from_chars(number.data(), number.data() + number.size(), value, std::chars_format::fixed);
        if (parsed.ec != std::errc{} || parsed.ptr != last || digits.ends_with('.') ||
            (whole.size() > 1 && whole.starts_with('0')) || (value == 0 && digits != number)) {
            throw InvalidInput(position_, name + " is not a plain decimal number: " + abridged(number));
        }
        if (digits.size() > whole.size() && digits.size() - whole.size() - 1 > most_decimals) {
            throw InvalidInput(position_,
                               name + " has more than " + std::to_string(most_decimals) + " decimals");
        }
        if (value < low || value > high) {
            throw InvalidInput(position_, name + " is outside its bounds: " + abridged(number));
        }
        advance(number.size());
        return value;
    }

    // An integer in its only spelling: no plus sign, no leading zero and no "-0".
    template <class Integer = int>
    Integer integer(const std::string& name) {
        return bounded<Integer>(name, std::nullopt, std::nullopt);
    }
    template <class Integer = int>
    Integer integer(const std::string& name, Integer low) {
        return bounded<Integer>(name, low, std::nullopt);
    }
    template <class Integer = int>
    Integer integer(const std::string& name, Integer low, Integer high) {
        return bounded<Integer>(name, low, high);
    }

    void space() { expect(' '); }

    void newline() {
        expect('\n');
        position_ = {.line = position_.line + 1, .column = 1};
    }

    void end() const {
        if (!at_end()) {
            reject_next("the end of the input");
        }
    }

private:
    template <class Integer>
    Integer bounded(const std::string& name, std::optional<Integer> stated_low,
                    std::optional<Integer> stated_high) {
        const Integer low = stated_low.value_or(std::numeric_limits<Integer>::min());
        const Integer high = stated_high.value_or(std::numeric_limits<Integer>::max());
        const std::size_t sign = rest().starts_with('-') ? 1 : 0;
        const std::string_view number = rest().substr(0, rest().find_first_not_of("0123456789", sign));
        if (number.size() == sign) {
            reject_next("an integer (" + name + ")");
        }
        if (number[sign] == '0' && number.size() > 1) {
            throw InvalidInput(position_, name + (number == "-0" ? " is -0" : " has a leading zero"));
        }
        Integer value{};
        const auto parsed = std::from_chars(number.data(), number.data() + number.size(), value);
        if (parsed.ec != std::errc{} || value < low || value > high) {
            throw InvalidInput(position_, name + " must be from " + std::to_string(low) + " to " +
                                              std::to_string(high) + ", found " + abridged(number));
        }
        if (bounds_ != nullptr) {
            bounds_->add(name, value, stated_low, stated_high);
        }
        advance(number.size());
        return value;
    }

    static std::string abridged(std::string_view number) {
        constexpr std::size_t longest = 24;
        return std::string(number.substr(0, longest)) + (number.size() > longest ? "..." : "");
    }

    static std::string spelt_out(std::string_view alphabet) {
        std::string letters;
        for (std::size_t at = 0; at < alphabet.size(); ++at) {
            const bool is_range = at + 2 < alphabet.size() && alphabet[at + 1] == '-';
            const int first = static_cast<unsigned char>(alphabet[at]);
            at += is_range ? 2 : 0;
            const int last = static_cast<unsigned char>(alphabet[at]);
            for (int code = first; code <= last; ++code) {
                letters += static_cast<char>(code);
            }
        }
        return letters;
    }

    static std::string describe(char byte) {
        switch (byte) {
            case ' ':
                return "a space";
            case '\t':
                return "a tab";
            case '\n':
                return "a newline";
            case '\r':
                return "a carriage return";
            default:
                break;
        }
        const auto code = static_cast<unsigned char>(byte);
        if (code > ' ' && code <= '~') {
            return {'\'', byte, '\''};
        }
        constexpr std::string_view hex_digits = "0123456789abcdef";
        return std::string("byte 0x") + hex_digits[code / 16] + hex_digits[code % 16];
    }

    std::string_view rest() const { return std::string_view(text_).substr(offset_); }

    void advance(std::size_t bytes) {
        offset_ += bytes;
        position_.column += bytes;
    }

    void expect(char byte) {
        if (!rest().starts_with(byte)) {
            reject_next(describe(byte));
        }
        advance(1);
    }

    [[noreturn]] void reject_next(const std::string& expected) const {
        const std::string found = at_end() ? "the end of the input" : describe(rest().front());
        throw InvalidInput(position_, "expected " + expected + ", found " + found);
    }

    std::string text_;
    BoundsLog* bounds_;
    std::size_t offset_ = 0;
    Position position_;
};

// Calls `read_input` with a Reader, which it must leave at the end, and returns the validator's exit code.
template <class ReadInput>
int validate(ReadInput read_input, std::FILE* source = stdin, std::FILE* messages = stderr) {
    std::string text;
    for (int byte = std::getc(source); byte != EOF; byte = std::getc(source)) {
        text.push_back(static_cast<char>(byte));
    }
    // NOLINTNEXTLINE(concurrency-mt-unsafe): a validator has one thread
    const char* bounds_file = std::getenv("JUDGE_BOUNDS_FILE");
    BoundsLog bounds;
    Reader input(std::move(text), bounds_file != nullptr ? &bounds : nullptr);
    try {
        read_input(input);
        input.end();
    } catch (const InvalidInput& error) {
        std::fprintf(messages, "%s\n", error.what());
        return exit_invalid;
    }
    if (std::FILE* file = bounds_file != nullptr ? std::fopen(bounds_file, "w") : nullptr) {
        bounds.write(file);
        std::fclose(file);
    }
    return exit_valid;
}

}  // namespace judge
