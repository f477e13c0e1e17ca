#include "judge/package/solutions/glob.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <vector>

#include "judge/base/text/text.hpp"

namespace judge::package {
namespace {

constexpr std::size_t most_expansions = 4096;

// Innermost braces first. Stops early once there are too many.
std::vector<std::string> expand_braces(std::string_view pattern) {
    std::vector<std::string> waiting{std::string(pattern)};
    std::vector<std::string> expanded;
    while (!waiting.empty() && expanded.size() <= most_expansions) {
        std::string text = std::move(waiting.back());
        waiting.pop_back();
        const std::size_t close = text.find('}');
        const std::size_t open = text.rfind('{', close);
        if (close == std::string::npos || open == std::string::npos) {
            expanded.push_back(std::move(text));
            continue;
        }
        for (std::size_t start = open + 1; start <= close;) {
            const std::size_t end = text.find_first_of(",}", start);
            waiting.push_back(text.substr(0, open) + text.substr(start, end - start) +
                              text.substr(close + 1));
            start = end + 1;
        }
    }
    return expanded;
}

// Only the star is special.
bool name_matches(const std::string& pattern, const std::string& name) {
    const std::string escaped =
        replace_each(replace_all(pattern, "\\", "\\\\"), {{"?", "\\?"}, {"[", "\\["}});
    return ::fnmatch(escaped.c_str(), name.c_str(), 0) == 0;
}

}  // namespace

std::optional<std::string> glob_error(std::string_view pattern) {
    if (contains(pattern, "**") || pattern.find_first_of("[]?") != std::string_view::npos) {
        return "the format has no **, ? or [xyz] in patterns";
    }
    const std::vector<std::string> expanded = expand_braces(pattern);
    if (expanded.size() > most_expansions) {
        return "this pattern has too many alternatives";
    }
    if (expanded.front().find_first_of("{}") != std::string::npos) {
        return "the braces of this pattern do not pair up";
    }
    return std::nullopt;
}

bool glob_matches(std::string_view pattern, std::string_view path) {
    const std::vector<std::string> names = split(path, "/");
    return std::ranges::any_of(expand_braces(pattern), [&](const std::string& plain) {
        const std::vector<std::string> parts = split(plain, "/");
        return !parts.empty() && parts.size() <= names.size() &&
               std::equal(parts.begin(), parts.end(), names.begin(), name_matches);
    });
}

}  // namespace judge::package
