#include "judge/authoring/explain/crash/sanitizer_report.hpp"

#include <algorithm>
#include <span>

#include "judge/authoring/explain/crash/fault_wording.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

constexpr std::string_view undefined_mark = ": runtime error: ";
constexpr std::string_view fatal_mark = "ERROR: AddressSanitizer: ";
constexpr std::size_t most_survived = 32;

struct Frame {
    SourcePlace place{};
    std::string_view function{};
};

// Those of the first stack trace that are in the program's own files, the innermost first.
std::vector<Frame> own_frames(std::span<const std::string_view> lines, const Program& program) {
    constexpr std::size_t longest_preamble = 6;
    constexpr std::size_t deepest_trace = 48;
    const auto is_frame = [](std::string_view line) { return line.starts_with("    #"); };
    std::size_t at = 0;
    while (at < std::min(lines.size(), longest_preamble) && !is_frame(lines[at]) &&
           !contains(lines[at], undefined_mark)) {
        ++at;
    }
    std::vector<Frame> frames;
    for (; at < std::min(lines.size(), deepest_trace) && is_frame(lines[at]); ++at) {
        if (std::optional<SourcePlace> place = place_named_in(lines[at], program)) {
            const std::string_view function = text_between(lines[at], " in ", " /");
            frames.push_back(
                {.place = std::move(*place), .function = function.substr(0, function.find('('))});
        }
    }
    return frames;
}

// Where the stack ran out matters less than the call that filled it.
Frame most_repeated(const std::vector<Frame>& frames) {
    return *std::ranges::max_element(frames, {}, [&](const Frame& frame) {
        return std::ranges::count(frames, frame.place, &Frame::place);
    });
}

}  // namespace

SanitizerReport::SanitizerReport(std::string_view errors, const Program& program) {
    const std::vector<std::string_view> lines = lines_of(errors);
    for (std::size_t at = 0; at < lines.size() && !fatal; ++at) {
        const std::string_view line = lines[at];
        const auto rest = std::span(lines).subspan(at + 1);
        if (contains(line, undefined_mark) && survived.size() < most_survived) {
            // Within the library, the place that helps is the call.
            const std::vector<Frame> frames = own_frames(rest, program);
            const SourcePlace place =
                place_named_in(line, program).value_or(frames.empty() ? SourcePlace() : frames.front().place);
            survived.push_back(undefined_behaviour_fault(text_between(line, undefined_mark), place));
        } else if (contains(line, fatal_mark)) {
            constexpr std::size_t lines_of_last_words = 40;
            std::vector<Frame> frames = own_frames(rest, program);
            frames.resize(std::max<std::size_t>(frames.size(), 1));
            const Frame frame = contains(line, "stack-overflow") ? most_repeated(frames) : frames.front();
            // What the libraries say before they abort is the cause; before any other death it is just
            // output.
            const std::size_t first = contains(line, "ABRT") ? at - std::min(at, lines_of_last_words) : at;
            fatal = fatal_fault(errors.substr(static_cast<std::size_t>(lines[first].data() - errors.data())),
                                frame.place, frame.function);
        }
    }
}

}  // namespace judge::authoring
