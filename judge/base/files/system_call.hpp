#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

namespace judge {

[[noreturn]] inline void throw_errno(std::string_view action) {
    const int code = errno;
    throw std::system_error(code, std::generic_category(), "cannot " + std::string(action));
}

// Passes on a system call's result, or throws "cannot <action>: <reason>".
template <typename Result>
Result checked(Result result, std::string_view action) {
    if (result < 0) {
        throw_errno(action);
    }
    return result;
}

template <typename Call>
auto retry_interrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) {
        result = call();
    }
    return result;
}

}  // namespace judge
