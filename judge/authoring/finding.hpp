#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/diagnostic.hpp"

namespace judge::authoring {

enum class Severity { error, warning };

struct Finding {
    Severity severity;
    Diagnostic diagnostic;
    std::optional<std::string> input{};  // the start of an input that shows it
};

// All that is wrong with a package. A check adds to it and goes on.
struct Findings {
    std::vector<Finding> all;

    void warn(Diagnostic diagnostic) {
        all.push_back({.severity = Severity::warning, .diagnostic = std::move(diagnostic)});
    }
    void fail(Diagnostic diagnostic, std::optional<std::string> input = {}) {
        all.push_back(
            {.severity = Severity::error, .diagnostic = std::move(diagnostic), .input = std::move(input)});
    }
    std::size_t count(Severity severity) const {
        return static_cast<std::size_t>(std::ranges::count(all, severity, &Finding::severity));
    }
};

}  // namespace judge::authoring
