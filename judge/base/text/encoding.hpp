#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

struct CodePoint {
    char32_t value;
    std::size_t length;  // in bytes
};

// Nothing if `text` does not start with well-formed UTF-8.
std::optional<CodePoint> first_code_point(std::string_view text);
bool is_utf8(std::string_view text);
void append_utf8(std::string& text, char32_t code_point);

// Text as editors save it, made plain: UTF-16 and UTF-32 become UTF-8, CRLF and CR become LF, and a
// byte-order mark or a closing Ctrl-Z goes. Bytes of other encodings stay as they are.
std::string plain_text(std::string_view bytes);
// The same a piece at a time, until `read` returns nothing. The first piece decides the encoding.
void convert_to_plain_text(const std::function<std::string()>& read,
                           const std::function<void(std::string_view)>& write);
bool has_byte_order_mark(std::string_view bytes);

// For bytes that went through plain_text.
bool looks_binary(std::string_view text);

// Whether data, of which this is the start, is text that plain_text should be applied to: it has a byte-order
// mark, wide characters, or a CR that ends its first line. Binary data and a CR within a line are meant.
bool is_dressed_text(std::string_view start);
// For a whole file that may not be text.
std::string plain_if_dressed(std::string_view bytes);

}  // namespace judge
