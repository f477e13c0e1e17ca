#include "judge/authoring/explain/crash/fault_wording.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

// " in total * 2"
std::string in_operation(const SourcePlace& place, std::string_view symbol) {
    const std::string operation = operation_at(place, symbol);
    return operation.empty() ? "" : " in " + operation;
}

// The checked build fills fresh variables with the byte 0xFE, and fresh heap memory with 0xBE.
std::string_view hint_at_filler(std::string_view finding) {
    for (const std::string_view filler :
         {"-16843010", "-72340172838076674", "fefefefe", "-1094795586", "-4702111234474983746", "bebebebe"}) {
        if (contains(finding, filler)) {
            return "; that value comes from memory that was never initialised";
        }
    }
    return "";
}

Fault bad_index(std::string_view finding, const SourcePlace& place) {
    const std::string_view size = text_between(finding, "[", "]");
    const std::string name = subscripted_at(place);
    std::string array =
        name.empty() ? fmt::format("an array of {}", size) : fmt::format("{}[{}]", name, size);
    if (size == "*") {
        array = name.empty() ? "an array" : name;
    } else if (name.ends_with(']')) {
        array = fmt::format("{}, which has {} elements", name, size);
    }
    return place.fault("index-out-of-range",
                       fmt::format("index {} is outside {}{}", text_between(finding, "index ", " "), array,
                                   hint_at_filler(finding)));
}

Fault broken_library_rule(std::string_view errors, const SourcePlace& place) {
    const std::string_view rule = text_between(errors, "Assertion '", "' failed");
    if (contains(rule, "empty()")) {
        return place.fault("empty-container", "an element is taken from an empty container");
    }
    if (contains(rule, "size()") && contains(rule, "<")) {
        const std::string name = subscripted_at(place);
        return place.fault(
            "index-out-of-range",
            fmt::format("an index is outside {}", name.empty() ? "its string or container" : name));
    }
    return place.fault("library-misuse",
                       fmt::format("the standard library is used against its rule {}", rule));
}

Fault outside_block(std::string_view errors, const SourcePlace& place, std::string_view access) {
    const bool is_before = contains(errors, "to the left of") || contains(errors, "bytes before") ||
                           contains(errors, "underflows this");
    std::string block(text_between(errors, "global variable '", "'"));
    for (const std::string_view line : lines_of(errors)) {
        if (contains(line, "<== Memory access")) {
            block = text_between(line, "'", "'");
        } else if (const std::string_view size =
                       text_between(line, contains(line, " of ") ? " of " : "bytes after ", "-byte region");
                   contains(line, "-byte region") && block.empty()) {
            block = fmt::format("a block of {} bytes", size.substr(size.rfind(' ') + 1));
        }
    }
    return place.fault("index-out-of-range",
                       fmt::format("{} {} of {}", access, is_before ? "before the start" : "past the end",
                                   block.empty() ? "an array" : block));
}

Fault memory_fault(std::string_view errors, const SourcePlace& place, std::string_view function) {
    const std::string_view kind = text_between(errors, "ERROR: AddressSanitizer: ", " on ");
    const std::string_view access = contains(errors, "WRITE") ? "a write" : "a read";
    if (kind == "stack-overflow") {
        return place.fault("stack-overflow", fmt::format("stack overflow{}{}: the recursion never ends or "
                                                         "goes too deep, or a local array is too large",
                                                         function.empty() ? "" : " in ", function));
    }
    if (contains(kind, "buffer-")) {
        return outside_block(errors, place, access);
    }
    if (contains(kind, "use-after")) {
        return place.fault(
            "dangling-reference",
            fmt::format("{} of {}", access,
                        kind.starts_with("heap")
                            ? "memory that was freed, as through a reference into a vector that has grown"
                            : "a variable whose scope has ended"));
    }
    if (kind == "SEGV") {
        return contains(errors, "zero page")
                   ? place.fault("null-pointer", fmt::format("{} through a null pointer", access))
                   : place.fault("invalid-access",
                                 "an access far outside any array, or through a stray pointer");
    }
    if (kind == "ABRT") {
        return place.fault("abort", "the program called abort() or std::terminate()");
    }
    if (kind == "FPE") {
        return place.fault("division-by-zero", "a division by zero, or of the most negative value by -1");
    }
    if (contains(kind, "out of memory") || contains(kind, "allocation size")) {
        return place.fault("huge-allocation", "the program asks for more memory than there is");
    }
    return place.fault("invalid-access", fmt::format("a memory error: {}", kind));
}

}  // namespace

std::string_view text_between(std::string_view text, std::string_view opener, std::string_view closer) {
    const std::size_t start = text.find(opener);
    if (start == std::string_view::npos) {
        return {};
    }
    text.remove_prefix(start + opener.size());
    text = text.substr(0, text.find('\n'));
    return text.substr(0, text.find(closer));
}

Fault undefined_behaviour_fault(std::string_view finding, const SourcePlace& place) {
    if (finding.starts_with("index ")) {
        return bad_index(finding, place);
    }
    if (finding.starts_with("signed integer overflow") || finding.starts_with("negation of")) {
        const std::string_view values = finding.starts_with("signed")
                                            ? text_between(finding, ": ", " cannot")
                                            : finding.substr(0, finding.find(" cannot"));
        return place.fault("signed-overflow",
                           fmt::format("signed overflow{}: {} does not fit in {}{}",
                                       in_operation(place, text_between(values, " ", " ")), values,
                                       text_between(finding, "type '", "'"), hint_at_filler(finding)));
    }
    if (finding.starts_with("division by zero")) {
        return place.fault("division-by-zero",
                           "division by zero" + in_operation(place, contains(place.text, "/") ? "/" : "%"));
    }
    if (contains(finding, "shift ")) {
        return place.fault("bad-shift",
                           fmt::format("undefined shift{}: {}", in_operation(place, ""), finding));
    }
    if (contains(finding, "end of a value-returning function")) {
        return place.fault("missing-return", "this function ends without returning a value");
    }
    if (contains(finding, "null pointer")) {
        return place.fault("null-pointer", fmt::format("a null pointer is used: {}", finding));
    }
    return place.fault("undefined-behaviour",
                       fmt::format("undefined behaviour: {}{}", finding, hint_at_filler(finding)));
}

Fault fatal_fault(std::string_view errors, const SourcePlace& place, std::string_view function) {
    if (const std::string_view index = text_between(errors, "judge: index ", " "); !index.empty()) {
        const std::string name = subscripted_at(place);
        return place.fault("index-out-of-range",
                           fmt::format("index {} is outside {}, whose size is {}{}", index,
                                       name.empty() ? "a container" : name,
                                       text_between(errors, " in a container of "), hint_at_filler(index)));
    }
    if (const std::string_view type = text_between(errors, "after throwing an instance of '", "'");
        !type.empty()) {
        const std::string_view what = text_between(errors, "what():  ");
        return place.fault("uncaught-exception",
                           fmt::format("uncaught exception {}{}{}", type, what.empty() ? "" : ": ", what));
    }
    if (const std::string_view claim = text_between(errors, "Assertion `", "' failed"); !claim.empty()) {
        return place.fault("failed-assert", fmt::format("assert({}) failed", claim));
    }
    // For a program that defines _GLIBCXX_DEBUG itself.
    if (contains(errors, "Objects involved in the operation:")) {
        const std::string_view complaint = errors.substr(std::min(errors.size(), errors.find("\nError: ")));
        return place.fault(
            "library-misuse",
            replace_all(trimmed(complaint.substr(0, complaint.find("\n\nObjects"))), "\n", ""));
    }
    return contains(errors, "Assertion '") ? broken_library_rule(errors, place)
                                           : memory_fault(errors, place, function);
}

}  // namespace judge::authoring
