#include "judge/statement/print/fonts.hpp"

#include <algorithm>
#include <cstdlib>

#include "judge/base/text/text.hpp"

namespace judge::statement {
namespace {

// Those that go best with Latin Modern come first, and then those that are made for one script.
std::size_t family_rank(const std::string& name) {
    static const std::vector<std::string> preferred = split(
        "CMU Serif|Noto Naskh Arabic|Noto Serif|Noto Sans CJK|WenQuanYi|Noto Sans|DejaVu Serif|DejaVu", "|");
    const auto found =
        std::ranges::find_if(preferred, [&](const std::string& start) { return name.starts_with(start); });
    return 2 * static_cast<std::size_t>(found - preferred.begin()) +
           (found != preferred.end() && *found == name ? 0 : 1);
}

}  // namespace

bool Fonts::Family::has(char32_t character) const {
    const auto range =
        std::ranges::lower_bound(ranges, character, {}, &std::pair<char32_t, char32_t>::second);
    return range != ranges.end() && range->first <= character;
}

Fonts::Fonts(std::string_view list) {
    std::vector<std::string> lines = split(list, "\n");
    std::ranges::sort(lines);
    for (const std::string& line : lines) {
        const std::size_t bar = line.find('|');
        const std::string name = line.substr(0, bar);
        if (bar == std::string::npos || name.find_first_of("\\{}%#\"/:") != std::string::npos ||
            contains(name, "Color") || (!families_.empty() && families_.back().name == name)) {
            continue;
        }
        Family& family = families_.emplace_back(Family{.name = name, .ranges = {}});
        for (const std::string& range : split(line.substr(bar + 1), " ")) {
            family.ranges.emplace_back(std::strtoul(range.c_str(), nullptr, 16),
                                       std::strtoul(range.substr(range.find('-') + 1).c_str(), nullptr, 16));
        }
    }
    std::ranges::stable_sort(families_, {}, [](const Family& family) { return family_rank(family.name); });
}

const Fonts::Family* Fonts::named(std::string_view name) const {
    const auto found = std::ranges::find(families_, name, &Family::name);
    return found != families_.end() ? &*found : nullptr;
}

const std::string* Fonts::family_for(char32_t character, bool is_monospace,
                                     const std::string& current) const {
    static const std::string own;
    const auto is_in = [&](std::string_view name) {
        const Family* family = named(name);
        return family != nullptr && family->has(character);
    };
    if (character < 0x100) {
        return &own;
    }
    if ((character >= 0x300 && character < 0x370) || character == 0x200C || character == 0x200D) {
        return &current;
    }
    if (is_in(is_monospace ? "Latin Modern Mono" : "Latin Modern Roman")) {
        return &own;
    }
    for (const std::string_view name : {is_monospace ? "CMU Typewriter Text" : "",
                                        is_monospace ? "DejaVu Sans Mono" : "", current.c_str()}) {
        if (is_in(name)) {
            return &named(name)->name;
        }
    }
    const auto found =
        std::ranges::find_if(families_, [&](const Family& family) { return family.has(character); });
    return found != families_.end() ? &found->name : nullptr;
}

}  // namespace judge::statement
