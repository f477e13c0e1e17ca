#include "judge/package/names.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"

namespace judge::package {

bool is_ignored_name(std::string_view name) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    return name.empty() || name.size() > 255 || name.starts_with('.') || name.starts_with('-') ||
           name.find_first_not_of(allowed) != std::string_view::npos;
}

bool is_package_path(std::string_view path) {
    return !path.empty() && !path.starts_with('/') && !path.ends_with('/') && !contains(path, "//") &&
           std::ranges::none_of(split(path, "/"), is_ignored_name);
}

std::string plain_file_name(std::string_view name) {
    std::string plain;
    for (const char letter : name.substr(0, 200)) {
        plain += is_ignored_name(plain + letter) ? '_' : letter;
    }
    return plain.empty() ? "_" : plain;
}

}  // namespace judge::package
