#include "judge/contest/time_parsing.hpp"

#include <date/date.h>
#include <fmt/format.h>

#include <sstream>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

namespace judge::contest {
namespace {

[[noreturn]] void refuse_time(std::string_view what, std::string_view text, std::string_view fault,
                              std::string hint) {
    throw InputError({.code = "bad-time",
                      .message = fmt::format("{} \"{}\" {}", what, excerpt(text, Bytes{60}), fault),
                      .hint = std::move(hint)});
}

std::size_t digits_at(std::string_view text, std::size_t place) {
    return std::min(text.find_first_not_of("0123456789", place), text.size()) - place;
}

// Nothing unless the whole text has the format. Digits beyond thousandths of a second are dropped.
template <typename Value>
std::optional<Value> read_as(const char* format, std::string text, std::chrono::minutes* offset = nullptr) {
    // The library would take "10:5" and "0:75:00", which are more likely slips.
    for (std::size_t colon = 0; (colon = text.find(':', colon)) != std::string::npos; ++colon) {
        if (digits_at(text, colon + 1) != 2 || text[colon + 1] > '5') {
            return std::nullopt;
        }
    }
    if (const std::size_t dot = text.find('.'); dot != std::string::npos && digits_at(text, dot + 1) > 3) {
        text.erase(dot + 4, digits_at(text, dot + 4));
    }
    std::istringstream stream(text);
    Value value{};
    date::from_stream(stream, format, value, static_cast<std::string*>(nullptr), offset);
    return !stream.fail() && stream.rdbuf()->in_avail() <= 0 ? std::optional(value) : std::nullopt;
}

// "+01:00" for "+01" and "+0100", and "+00:00" for "z" and for none.
std::string full_offset(std::string zone) {
    if (zone.empty() || zone == "z") {
        return "+00:00";
    }
    zone += zone.size() == 3 ? "00" : "";
    return zone.size() == 5 ? zone.insert(3, ":") : zone;
}

}  // namespace

Time parse_time(std::string_view text, std::string_view what) {
    constexpr std::size_t date_length = 10;
    const std::string given = replace_all(lower_case(trimmed(text)), "t", " ");
    const std::size_t zone = std::min(given.find_first_of("z+-", date_length), given.size());
    const std::string full = given.substr(0, zone) + full_offset(given.substr(zone));
    std::chrono::minutes offset{};
    std::optional<Time> time = read_as<Time>("%F %T %Ez", full, &offset);
    time = time ? time : read_as<Time>("%F %R %Ez", full, &offset);
    const std::string example = "Write it like 2027-03-01T10:00:00+01:00, or end it with Z for UTC.";
    if (!time || given.find(' ') != date_length || given < "1970" || given >= "2901" ||
        full.size() != zone + 6 || std::chrono::abs(offset) >= std::chrono::hours(15)) {
        refuse_time(what, text, "is not a date and a time", example);
    }
    if (zone == given.size()) {
        refuse_time(what, text, "has no offset from UTC, so it could be in any time zone", example);
    }
    return *time;
}

Millis parse_span(std::string_view text, std::string_view what, bool plain_minutes) {
    const std::string given(trimmed(text));
    if (const std::size_t digits = digits_at(given, 0); digits > 0 && digits <= 4) {
        if (const std::string unit = lower_case(trimmed(given.substr(digits)));
            unit == "d" || unit == "day" || unit == "days") {
            return std::chrono::days(std::stoi(given));
        }
    }
    const bool is_minutes = plain_minutes && !contains(given, ":");
    const std::optional<Millis> span = read_as<Millis>(is_minutes ? "%6M" : "%6H:%M:%S", given);
    if (!span || std::stoi(given) > 500'000) {
        refuse_time(what, text, "is not a length of time",
                    "Write hours, minutes and seconds, like 5:00:00, or days, like 7d.");
    }
    return *span;
}

}  // namespace judge::contest
