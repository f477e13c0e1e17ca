#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

// Text in the named encoding as UTF-8, with U+FFFD for bytes that mean nothing in it. Throws InputError if
// there is no such encoding.
std::string to_utf8(std::string_view bytes, std::string_view encoding);
// Keeps what is UTF-8, and takes each other byte for a Latin-1 letter.
std::string with_stray_bytes_as_latin1(std::string_view bytes);

struct CodePoint {
    char32_t value;
    std::size_t length;  // in bytes
};

// Nothing if `text` does not start with well-formed UTF-8.
std::optional<CodePoint> first_code_point(std::string_view text);
bool is_utf8(std::string_view text);

// "UTF-8", "UTF-16LE" and so on; empty if there is no byte-order mark.
std::string_view marked_encoding(std::string_view bytes);
bool has_byte_order_mark(std::string_view bytes);
// Whether this starts like UTF-16 or UTF-32 that has no mark. Such text is reported, and never converted.
bool is_unmarked_wide_text(std::string_view bytes);
// Throws InputError if it does.
void require_mark_on_wide_text(std::string_view bytes, const std::string& file);

// Text as editors save it, made plain: what a byte-order mark names becomes UTF-8, CRLF and CR become LF, and
// the mark or a closing Ctrl-Z goes. Bytes of other encodings stay as they are.
std::string plain_text(std::string_view bytes);
// The same a piece at a time, until `read` returns nothing. The first piece decides the encoding.
void convert_to_plain_text(const std::function<std::string()>& read,
                           const std::function<void(std::string_view)>& write);

// For bytes that went through plain_text.
bool looks_binary(std::string_view text);

// Whether data, of which this is the start, is text that plain_text should be applied to: it has a byte-order
// mark or a CR that ends its first line. Binary data and a CR within a line are meant.
bool has_bom_or_crlf(std::string_view start);
// For a whole file that may not be text.
std::string without_bom_or_crlf(std::string_view bytes);

}  // namespace judge
