#include "judge/authoring/explain/crash/traceback.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/authoring/explain/crash/fault_wording.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

// `exception` is its type, and then perhaps a colon and its text.
Fault thrown_at(const SourcePlace& place, std::string_view exception) {
    const std::string_view type = exception.substr(0, exception.find(':'));
    if (type.ends_with("RecursionError") || type.ends_with("StackOverflowError")) {
        return place.fault(
            "stack-overflow",
            fmt::format("stack overflow: the recursion never ends or goes too deep ({})", type));
    }
    if (type.ends_with("AssertionError")) {
        return place.fault("failed-assert", fmt::format("an assert failed ({})", exception));
    }
    return place.fault("uncaught-exception", fmt::format("uncaught exception {}", exception));
}

using TraceLines = std::vector<std::string_view>;

// `lines` start at the innermost call.
SourcePlace innermost_place(TraceLines lines, const Program& program, std::string_view separator = ":") {
    constexpr std::size_t most_lines_read = 300;
    lines.resize(std::min(lines.size(), most_lines_read));
    for (const std::string_view line : lines) {
        if (std::optional<SourcePlace> place = place_named_in(line, program, separator)) {
            return std::move(*place);
        }
    }
    return {};
}

// After a heading come the calls, indented and the innermost last, and then the exception.
Fault python_fault(std::string_view traceback, const Program& program) {
    const TraceLines lines = lines_of(traceback);
    const auto exception = std::find_if(lines.begin() + 1, lines.end(),
                                        [](std::string_view line) { return !line.starts_with(' '); });
    return thrown_at(
        innermost_place({std::make_reverse_iterator(exception), lines.rend()}, program, "\", line "),
        exception == lines.end() ? "" : *exception);
}

// Rust before 1.73 quotes the message ahead of the place, and later versions give it the next line.
Fault panic_fault(std::string_view panic, const Program& program) {
    const std::string_view quoted = text_between(panic, "panicked at '", "', ");
    return innermost_place(lines_of(panic), program)
        .fault("uncaught-exception",
               fmt::format("panic: {}", quoted.empty() ? text_between(panic, "\n") : quoted));
}

}  // namespace

std::optional<Fault> read_traceback(std::string_view errors, const Program& program) {
    if (const std::size_t at = errors.rfind("Traceback (most recent call last):");
        at != std::string_view::npos) {
        return python_fault(errors.substr(at), program);
    }
    if (const std::size_t at = errors.find("Exception in thread \""); at != std::string_view::npos) {
        return thrown_at(innermost_place(lines_of(errors.substr(at)), program),
                         text_between(errors.substr(at), "\" "));
    }
    if (const std::size_t at = errors.find("panicked at "); at != std::string_view::npos) {
        return panic_fault(errors.substr(at), program);
    }
    if (contains(errors, "has overflowed its stack")) {
        return Fault{.cause = "stack-overflow",
                     .message = "stack overflow: the recursion never ends or goes too deep"};
    }
    return std::nullopt;
}

}  // namespace judge::authoring
