#pragma once

#include <charconv>
#include <cstddef>
#include <cstdio>
#include <limits>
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

// Each read throws InvalidInput unless the text continues with exactly what it asks for.
class Reader {
public:
    explicit Reader(std::string text) : text_(std::move(text)) {}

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
        const auto parsed = std::from_chars(number.data(), last, value, std::chars_format::fixed);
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
    Integer integer(const std::string& name, Integer low = std::numeric_limits<Integer>::min(),
                    Integer high = std::numeric_limits<Integer>::max()) {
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
        advance(number.size());
        return value;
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
            for (int code = first; code <= static_cast<unsigned char>(alphabet[at]); ++code) {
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
    Reader input(std::move(text));
    try {
        read_input(input);
        input.end();
    } catch (const InvalidInput& error) {
        std::fprintf(messages, "%s\n", error.what());
        return exit_invalid;
    }
    return exit_valid;
}

}  // namespace judge
