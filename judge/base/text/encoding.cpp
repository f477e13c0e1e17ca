#include "judge/base/text/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <map>
#include <memory>
#include <system_error>
#include <utility>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

namespace judge {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

struct WideEncoding {
    std::string_view name;
    std::string_view mark;  // as long as one code unit
};

// UTF-32 comes first, as its little-endian mark starts like that of UTF-16.
constexpr std::array<WideEncoding, 4> wide_encodings{{
    {.name = "UTF-32LE", .mark = "\xFF\xFE\0\0"sv},
    {.name = "UTF-32BE", .mark = "\0\0\xFE\xFF"sv},
    {.name = "UTF-16LE", .mark = "\xFF\xFE"},
    {.name = "UTF-16BE", .mark = "\xFE\xFF"},
}};

[[noreturn]] void refuse_encoding(std::string_view name) {
    throw InputError({.code = "unknown-encoding",
                      .message = "there is no encoding \"" + printable_line(excerpt(name, Bytes{40})) + "\"",
                      .hint = "Name one such as gbk, big5, shift_jis, euc-kr or windows-1251."});
}

iconv_t open_iconv(std::string_view from, const char* to) {
    // By these names people mean Windows' code pages. The C library's own Shift JIS has no backslash.
    static const std::map<std::string, std::string> code_pages{{"shift_jis", "CP932"},
                                                               {"shift-jis", "CP932"},
                                                               {"sjis", "CP932"},
                                                               {"windows-932", "CP932"},
                                                               {"euc-kr", "CP949"},
                                                               {"windows-949", "CP949"},
                                                               {"windows-950", "CP950"},
                                                               // As Python spells them.
                                                               {"euc_kr", "CP949"},
                                                               {"euc_jp", "EUC-JP"},
                                                               {"latin-1", "ISO-8859-1"},
                                                               {"latin_1", "ISO-8859-1"},
                                                               {"utf-8-sig", "UTF-8"}};
    const std::string name = lower_case(from);
    // iconv takes an empty name for the locale's encoding, and what follows a slash for options.
    if (name.empty() ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_.") != std::string::npos) {
        refuse_encoding(from);
    }
    iconv_t handle = ::iconv_open(to, (code_pages.contains(name) ? code_pages.at(name) : name).c_str());
    if (reinterpret_cast<std::intptr_t>(handle) != -1) {
        return handle;
    }
    if (errno == EINVAL) {
        refuse_encoding(from);
    }
    throw std::system_error(errno, std::generic_category(), "cannot convert text");
}

class Decoder {
public:
    explicit Decoder(std::string_view encoding) : handle_(open_iconv(encoding, "UTF-8"), ::iconv_close) {
        const auto* wide = std::ranges::find(wide_encodings, encoding, &WideEncoding::name);
        unit_size_ = wide == wide_encodings.end() ? 1 : wide->mark.size();
    }

    // Appends UTF-8 to `text`. Unless the bytes are the last, returns those that may start a character.
    std::string_view decode(std::string_view bytes, bool is_last, std::string& text) {
        while (bytes.size() >= unit_size_) {
            char* input = const_cast<char*>(bytes.data());  // iconv only reads it
            std::size_t left = bytes.size();
            const int error = convert(&input, &left, text);
            bytes.remove_prefix(bytes.size() - left);
            if (error == EINVAL && !is_last) {
                break;
            }
            if (error != 0 && error != E2BIG && (bytes.size() >= unit_size_ || error == EILSEQ)) {
                text += "\uFFFD";
                bytes.remove_prefix(std::min(unit_size_, bytes.size()));
            }
        }
        if (is_last) {
            // Hebrew and Vietnamese hold a letter back, in case an accent follows.
            convert(nullptr, nullptr, text);
        }
        return bytes;
    }

private:
    // Returns why iconv stopped, as a value of errno.
    int convert(char** input, std::size_t* left, std::string& text) {
        char* output = buffer_.data();
        std::size_t room = buffer_.size();
        const int error = ::iconv(handle_.get(), input, left, &output, &room) == SIZE_MAX ? errno : 0;
        text.append(buffer_.data(), output);
        return error;
    }

    std::unique_ptr<void, int (*)(iconv_t)> handle_;
    std::size_t unit_size_ = 1;
    std::array<char, 16384> buffer_{};
};

// Leaves in `text` the last bytes, whose meaning depends on what follows.
std::string take_with_plain_line_ends(std::string& text, bool is_last) {
    const std::size_t end = is_last ? text.size() : text.size() - std::min<std::size_t>(text.size(), 2);
    std::string plain;
    plain.reserve(end);
    for (std::size_t from = 0; from < end; ++from) {
        const std::string_view rest = std::string_view(text).substr(from + 1);
        if (text[from] != '\r') {
            plain += text[from];
        } else if (!rest.starts_with('\n') &&
                   !rest.starts_with("\r\n")) {  // converting twice leaves CR CR LF
            plain += '\n';
        }
    }
    if (is_last && plain.ends_with('\x1A')) {
        plain.pop_back();
    }
    text.erase(0, end);
    return plain;
}

}  // namespace

std::string to_utf8(std::string_view bytes, std::string_view encoding) {
    std::string text;
    Decoder(encoding).decode(bytes, true, text);
    return text;
}

std::string with_stray_bytes_as_latin1(std::string_view bytes) {
    Decoder latin1("ISO-8859-1");
    std::string text;
    while (!bytes.empty()) {
        const std::optional<CodePoint> point = first_code_point(bytes);
        if (point) {
            text += bytes.substr(0, point->length);
        } else {
            latin1.decode(bytes.substr(0, 1), false, text);
        }
        bytes.remove_prefix(point ? point->length : 1);
    }
    return text;
}

std::optional<CodePoint> first_code_point(std::string_view text) {
    if (text.empty()) {
        return std::nullopt;
    }
    if (const auto lead = static_cast<unsigned char>(text[0]); lead < 0x80) {
        return CodePoint{.value = lead, .length = 1};
    }
    // This conversion is built into the C library, so it works even when no file can be opened.
    thread_local const std::unique_ptr<void, int (*)(iconv_t)> handle(open_iconv("UTF-8", "WCHAR_T"),
                                                                      ::iconv_close);
    char32_t value = 0;
    char* input = const_cast<char*>(text.data());  // iconv only reads it
    char* output = reinterpret_cast<char*>(&value);
    std::size_t left = text.size();
    std::size_t room = sizeof value;
    ::iconv(handle.get(), &input, &left, &output, &room);
    if (room > 0 || value > 0x10FFFF) {
        return std::nullopt;
    }
    return CodePoint{.value = value, .length = text.size() - left};
}

bool is_utf8(std::string_view text) {
    while (const std::optional<CodePoint> point = first_code_point(text)) {
        text.remove_prefix(point->length);
    }
    return text.empty();
}

std::string_view marked_encoding(std::string_view bytes) {
    for (const WideEncoding& wide : wide_encodings) {
        if (bytes.starts_with(wide.mark)) {
            return wide.name;
        }
    }
    return bytes.starts_with(utf8_mark) ? "UTF-8" : "";
}

bool has_byte_order_mark(std::string_view bytes) {
    return !marked_encoding(bytes).empty();
}

bool is_unmarked_wide_text(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 4096);
    if (has_byte_order_mark(start) || start.find('\0') == std::string_view::npos) {
        return false;
    }
    // Nearly any bytes can be read as UTF-16, so binary data is told apart by being less than half ASCII, or
    // by its control characters.
    return std::ranges::any_of(wide_encodings, [&](const WideEncoding& wide) {
        const std::string text = to_utf8(start, wide.name);
        const auto ascii = std::ranges::count_if(text, [](unsigned char byte) { return byte < 0x80; });
        return static_cast<std::size_t>(ascii) > start.size() / wide.mark.size() / 2 && !looks_binary(text) &&
               std::ranges::none_of(text, [](unsigned char byte) { return byte < '\t'; });
    });
}

void require_mark_on_wide_text(std::string_view bytes, const std::string& file) {
    if (is_unmarked_wide_text(bytes)) {
        throw InputError({.code = "wide-encoding",
                          .message = "this looks like UTF-16 or UTF-32 with no byte-order mark",
                          .hint = "Save it as UTF-8.",
                          .file = file});
    }
}

void convert_to_plain_text(const std::function<std::string()>& read,
                           const std::function<void(std::string_view)>& write) {
    std::string bytes = read();
    const std::string_view encoding = marked_encoding(bytes);
    const auto wide = encoding.empty() || encoding == "UTF-8" ? nullptr : std::make_unique<Decoder>(encoding);
    std::string text;
    for (bool is_first = true, is_last = false; !is_last; is_first = false) {
        const std::string next = read();
        is_last = next.empty();
        if (wide != nullptr) {
            bytes.erase(0, bytes.size() - wide->decode(bytes, is_last, text).size());
        } else {
            text += std::exchange(bytes, {});
        }
        std::size_t marks = 0;
        while (is_first && std::string_view(text).substr(marks).starts_with(utf8_mark)) {
            marks += utf8_mark.size();
        }
        write(take_with_plain_line_ends(text.erase(0, marks), is_last));
        bytes += next;
    }
}

std::string plain_text(std::string_view bytes) {
    std::string text;
    convert_to_plain_text([&] { return std::string(std::exchange(bytes, {})); },
                          [&](std::string_view piece) { text += piece; });
    return text;
}

bool looks_binary(std::string_view text) {
    constexpr std::array signatures{"\177ELF"sv, "PK\3\4"sv, "%PDF-"sv, "\x1F\x8B"sv, "\x89PNG"sv};
    if (std::ranges::any_of(signatures, [&](std::string_view start) { return text.starts_with(start); })) {
        return true;
    }
    // A stray control character does not make a source a binary; one byte in twenty does.
    const std::string_view sample = text.substr(0, 8192);
    const auto controls = std::ranges::count_if(
        sample, [](unsigned char byte) { return byte < ' ' && (byte < '\t' || byte > '\r'); });
    return controls > 2 && static_cast<std::size_t>(controls) * 20 > sample.size();
}

bool has_bom_or_crlf(std::string_view start) {
    const std::string_view first_line = start.substr(0, start.find('\n'));
    const bool has_cr = first_line.size() < start.size() ? first_line.ends_with('\r')
                                                         : first_line.find('\r') != std::string_view::npos;
    return (has_byte_order_mark(start) || has_cr) && !looks_binary(plain_text(start));
}

std::string without_bom_or_crlf(std::string_view bytes) {
    return has_bom_or_crlf(bytes) ? plain_text(bytes) : std::string(bytes);
}

}  // namespace judge
