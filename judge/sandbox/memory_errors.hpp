#pragma once

#include <algorithm>
#include <string_view>

#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

// How much of the end of stderr. The JVM follows the error with up to 1,024 frames.
constexpr Bytes searched_for_memory_errors = kibibytes(256);

// Whether the end of a failed program's stderr says that its runtime refused it memory.
inline bool has_memory_error(const Runtime& runtime, std::string_view end) {
    for (std::string_view rest = end; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), line.size() + 1));
        const auto is_on_line = [&](const std::string& sign) {
            return line.find(sign) != std::string_view::npos;
        };
        // A traceback indents the source that it quotes.
        if (!line.starts_with(' ') && std::ranges::any_of(runtime.memory_errors, is_on_line)) {
            return true;
        }
    }
    return false;
}

}  // namespace judge::sandbox
