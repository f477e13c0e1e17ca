#pragma once

#include <span>
#include <string>
#include <string_view>

#include "judge/base/diagnostic.hpp"
#include "judge/base/units.hpp"

namespace judge::contest {

// Numbered as HTTP does.
enum class ErrorKind {
    invalid = 400,
    unknown_user = 401,
    forbidden = 403,
    missing = 404,
    wrong_method = 405,
    too_slow = 408,
    conflict = 409,
    too_large = 413,
    too_fast = 429,
    head_too_large = 431,
    busy = 503,
    no_room = 507,
};

// A request that was not carried out, and that changed nothing.
class RequestError : public InputError {
public:
    RequestError(ErrorKind kind, std::string message, std::string hint);

    ErrorKind kind() const { return kind_; }

private:
    ErrorKind kind_;
};

[[noreturn]] void refuse_missing(std::string_view what, std::string_view id);
RequestError full_disk();

// As the Contest API has them: up to 36 letters, digits, dots, dashes and underscores.
bool is_identifier(std::string_view text);
void require_identifier(std::string_view text, std::string_view what);
// Refuses a name that is none of the choices.
std::size_t place_among(std::span<const char* const> choices, const std::string& name, std::string_view what);
// Returns it trimmed, with plain line ends. Refuses text that is empty, too long, or not UTF-8.
std::string checked_text(std::string_view text, std::string_view what, Bytes most);

}  // namespace judge::contest
