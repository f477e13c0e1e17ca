#include "judge/base/environment.hpp"

#include <cstdlib>

namespace judge {
namespace {

fs::path installation_prefix() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables
    if (value == nullptr || *value == '\0') {
        return std::nullopt;
    }
    return value;
}

fs::path sandbox_helper_path() {
    return installation_prefix() / "libexec/judge/judge-sandbox";
}

fs::path contest_program_path() {
    // As deep as bin/judge, so that it finds the same prefix.
    return installation_prefix() / "libexec/judge-contest";
}

fs::path bundled_data_directory() {
    return installation_prefix() / "share/judge";
}

}  // namespace judge
