#include "judge/contest/request_error.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge::contest {
namespace {

const char* code_of_kind(ErrorKind kind) {
    switch (kind) {
        case ErrorKind::unknown_user:
            return "not-logged-in";
        case ErrorKind::forbidden:
            return "forbidden";
        case ErrorKind::missing:
            return "not-found";
        case ErrorKind::conflict:
            return "conflict";
        case ErrorKind::too_large:
        case ErrorKind::head_too_large:
            return "too-large";
        case ErrorKind::too_fast:
            return "too-many-requests";
        case ErrorKind::busy:
            return "busy";
        case ErrorKind::no_room:
            return "disk-full";
        default:
            return "bad-request";
    }
}

}  // namespace

RequestError::RequestError(ErrorKind kind, std::string message, std::string hint)
    : InputError({.code = code_of_kind(kind), .message = std::move(message), .hint = std::move(hint)}),
      kind_(kind) {}

void refuse_missing(std::string_view what, std::string_view id) {
    throw RequestError(ErrorKind::missing, fmt::format("there is no {} \"{}\"", what, excerpt(id, Bytes{60})),
                       "Check the name, and that you are logged in as someone who may see it.");
}

RequestError full_disk() {
    return {ErrorKind::no_room, "the server's disk is full, so this was not stored",
            "Tell the jury, who must free some space, and then send it again."};
}

bool is_identifier(std::string_view text) {
    const auto is_allowed = [](unsigned char letter) {
        return letter < 0x80 &&
               (std::isalnum(letter) != 0 || letter == '_' || letter == '.' || letter == '-');
    };
    return !text.empty() && text.size() <= 36 && std::ranges::all_of(text, is_allowed) &&
           !text.starts_with('.') && !text.starts_with('-') && !text.ends_with('.');
}

void require_identifier(std::string_view text, std::string_view what) {
    if (!is_identifier(text)) {
        throw RequestError(ErrorKind::invalid,
                           fmt::format("\"{}\" cannot be {}", excerpt(text, Bytes{60}), what),
                           "Use 1 to 36 of a-z, A-Z, 0-9, _, . and -, and start with a letter or a digit.");
    }
}

std::size_t place_among(std::span<const char* const> choices, const std::string& name,
                        std::string_view what) {
    const std::vector<std::string> names(choices.begin(), choices.end());
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
        throw RequestError(ErrorKind::invalid,
                           fmt::format("there is no {} \"{}\"", what, excerpt(name, Bytes{40})),
                           suggest(name, names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::string checked_text(std::string_view text, std::string_view what, Bytes most) {
    std::string plain(trimmed(replace_all(text, "\r\n", "\n")));
    if (plain.empty()) {
        throw RequestError(ErrorKind::invalid, fmt::format("{} is empty", what), "Fill it in.");
    }
    if (plain.size() > most.count) {
        throw RequestError(ErrorKind::too_large, fmt::format("{} is longer than {}", what, to_text(most)),
                           "Shorten it.");
    }
    if (!is_utf8(plain) || plain.find('\0') != std::string::npos) {
        throw RequestError(ErrorKind::invalid, fmt::format("{} is not UTF-8 text", what),
                           "Send it as UTF-8.");
    }
    return plain;
}

}  // namespace judge::contest
