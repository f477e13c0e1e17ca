#include "judge/base/diagnostic.hpp"

#include <cerrno>
#include <system_error>

namespace judge {

Diagnostic diagnose(const std::exception& error) {
    if (const auto* diagnosed = dynamic_cast<const DiagnosedError*>(&error)) {
        return diagnosed->diagnostic();
    }
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    const int number = system != nullptr ? system->code().value() : 0;
    if (number == ENOSPC || number == EDQUOT) {
        return {.code = "disk-full",
                .message = error.what(),
                .hint = "Free some space, or point JUDGE_CACHE_DIR at a disk that has some."};
    }
    return {.code = "machine-failure",
            .message = error.what(),
            .hint = "Run `judge doctor` to check this machine, or add --verbose to see each step."};
}

std::string cause_and_remedy(const std::exception& error) {
    const Diagnostic diagnostic = diagnose(error);
    return diagnostic.located_message() + ". " + diagnostic.hint;
}

}  // namespace judge
