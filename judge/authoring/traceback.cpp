#include "judge/authoring/traceback.hpp"

#include <fmt/format.h>

#include "judge/authoring/fault_wording.hpp"
#include "judge/base/text.hpp"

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

// The innermost call comes last, and then the exception.
Fault python_fault(std::string_view traceback, const Program& program) {
    SourcePlace place;
    for (const std::string_view line : lines_of(traceback.substr(traceback.find('\n') + 1))) {
        if (!line.starts_with(' ')) {
            return thrown_at(place, line);
        }
        place = place_named_in(line, program, "\", line ").value_or(place);
    }
    return place.fault("uncaught-exception", "uncaught exception");
}

SourcePlace first_place_in(std::string_view text, const Program& program) {
    for (const std::string_view line : lines_of(text)) {
        if (std::optional<SourcePlace> place = place_named_in(line, program)) {
            return std::move(*place);
        }
    }
    return {};
}

// Rust before 1.73 quotes the message ahead of the place, and later versions give it the next line.
Fault panic_fault(std::string_view panic, const Program& program) {
    const std::string_view quoted = text_between(panic, "panicked at '", "', ");
    return first_place_in(panic, program)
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
        return thrown_at(first_place_in(errors.substr(at), program), text_between(errors.substr(at), "\" "));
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
