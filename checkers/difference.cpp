#include "detail/difference.hpp"

#include "detail/bytes.hpp"
#include "detail/quote.hpp"

namespace checkers {
namespace {

constexpr std::size_t shown_each_side = 32;
static_assert(shown_each_side + 4 < Location::context, "a cut must be seen, and a whole character beyond it");

// The part of one unit that a place has at hand.
struct UnitText {
    std::string_view before;
    std::string_view after;

    bool empty() const { return before.empty() && after.empty(); }
};

UnitText unit_at(const Location& place, Unit unit) {
    const auto belongs = [=](char c) {
        return unit == Unit::line ? !is_newline(c) : is_space(c) == (unit == Unit::spaces);
    };
    UnitText text{.before = place.before, .after = place.after};
    text.before.remove_prefix(text.before.size() - trailing(text.before, belongs));
    text.after = text.after.substr(0, leading(text.after, belongs));
    if (unit == Unit::line && text.after.size() < Location::context) {
        text.after.remove_suffix(trailing(text.after, is_blank));
    }
    return text;
}

// The column is given only when the excerpt does not show the start of the line.
std::string name_place(const Location& place, Unit unit) {
    std::string name = "line " + std::to_string(place.position.line);
    if (place.position.column > std::min(unit_at(place, unit).before.size(), shown_each_side)) {
        name += ", column " + std::to_string(place.position.column + 1);
    }
    return name;
}

std::string_view name_early_end(const Location& end) {
    const std::string text = end.before + end.after;
    if (text.empty()) {
        return "the output is empty";
    }
    const bool blank = end.position.offset <= Location::context && leading(text, is_space) == text.size();
    return blank ? "the output is blank" : "the output ends early";
}

}  // namespace

Difference early_end(Reader& answer, Reader& output, Unit unit) {
    answer.mark();
    output.mark();
    Difference difference(answer, output, unit, answer.at_end() ? Ended::answer : Ended::output);
    // The file that ended has nothing to quote, even if no newline follows its last line or token.
    Location& end = answer.at_end() ? difference.expected : difference.got;
    if (!end.before.empty()) {
        end.before += '\n';
    }
    return difference;
}

std::string excerpt(const Location& place, Unit unit) {
    const auto [before, after] = unit_at(place, unit);
    const std::string text = std::string(before).append(after);
    const std::size_t start = character_start(text, before.size() - std::min(before.size(), shown_each_side));
    const std::size_t limit = before.size() - start + shown_each_side;
    return std::string(start > 0 ? "..." : "") + quote_start(std::string_view(text).substr(start), limit);
}

std::string describe(const Difference& difference, std::string_view label) {
    const auto& [unit, ended, expected, got, lead_in, remark] = difference;
    const bool output_missing = ended == Ended::output && unit_at(got, unit).empty();
    const bool answer_missing = ended == Ended::answer && unit_at(expected, unit).empty();

    std::string message = name_place(output_missing ? expected : got, unit) + ": ";
    if (!label.empty()) {
        message.append(label).append(": ");
    }
    if (output_missing) {
        message += "expected " + excerpt(expected, unit) + ", but ";
        message += name_early_end(got);
    } else if (answer_missing) {
        message += "expected nothing more, but the output goes on with " + excerpt(got, unit);
    } else {
        message += "expected " + excerpt(expected, unit) + ", got " + excerpt(got, unit);
        if (ended != Ended::neither) {
            message += ended == Ended::output ? "; the output ends early" : "; the output goes on";
        }
    }
    return remark.empty() ? message : message + "; " + remark;
}

}  // namespace checkers
