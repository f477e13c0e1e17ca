#include "judge/base/time.hpp"

#include <fmt/format.h>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

namespace judge {
namespace {

namespace chrono = std::chrono;

// Takes a text apart from its start. After a failure, `ok` stays false.
struct TimeScanner {
    std::string_view rest;
    bool ok = true;

    bool skip(std::string_view any_of) {
        const bool found = !rest.empty() && any_of.find(rest.front()) != std::string_view::npos;
        rest.remove_prefix(found ? 1 : 0);
        return found;
    }

    void expect(std::string_view any_of) { ok = skip(any_of) && ok; }

    int number(std::size_t fewest_digits, std::size_t most_digits, int largest) {
        int value = 0;
        std::size_t digits = 0;
        for (; digits < most_digits && !rest.empty() && rest.front() >= '0' && rest.front() <= '9';
             ++digits) {
            value = 10 * value + (rest.front() - '0');
            rest.remove_prefix(1);
        }
        ok = ok && digits >= fewest_digits && value <= largest;
        return value;
    }

    Millis seconds() {
        Millis time = chrono::seconds(number(2, 2, 59));
        if (skip(".")) {
            for (int weight = 100; !rest.empty() && rest.front() >= '0' && rest.front() <= '9';
                 weight /= 10) {
                time += Millis(weight * number(1, 1, 9));
            }
        }
        return time;
    }
};

[[noreturn]] void refuse_time(std::string_view what, std::string_view text, std::string_view fault,
                              std::string hint) {
    throw InputError({.code = "bad-time",
                      .message = fmt::format("{} \"{}\" {}", what, excerpt(text, Bytes{60}), fault),
                      .hint = std::move(hint)});
}

}  // namespace

Time wall_clock() {
    return chrono::floor<Millis>(chrono::system_clock::now());
}

std::string time_text(Time time) {
    const auto day = chrono::floor<chrono::days>(time);
    const chrono::year_month_day date(day);
    return fmt::format("{:04}-{:02}-{:02}T{:0>12}+00:00", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                       exact_span_text(time - day));
}

std::string exact_span_text(Millis span) {
    const auto count = chrono::abs(span).count();
    return fmt::format("{}{}:{:02}:{:02}.{:03}", span < Millis(0) ? "-" : "", count / 3'600'000,
                       count / 60'000 % 60, count / 1000 % 60, count % 1000);
}

std::string span_text(Millis span) {
    const std::string text = exact_span_text(span);
    return text.ends_with(".000") ? text.substr(0, text.size() - 4) : text;
}

Time parse_time(std::string_view text, std::string_view what) {
    TimeScanner scanner{.rest = trimmed(text)};
    const chrono::year year(scanner.number(4, 4, 2900));
    scanner.expect("-");
    const int month = scanner.number(2, 2, 12);
    scanner.expect("-");
    const chrono::year_month_day date = year / month / scanner.number(2, 2, 31);
    scanner.expect("Tt ");
    Millis clock = chrono::hours(scanner.number(1, 2, 23));
    scanner.expect(":");
    clock += chrono::minutes(scanner.number(2, 2, 59));
    clock += scanner.skip(":") ? scanner.seconds() : Millis(0);
    scanner.skip(" ");
    const std::string example = "Write it like 2027-03-01T10:00:00+01:00, or end it with Z for UTC.";
    if (scanner.ok && scanner.rest.empty()) {
        refuse_time(what, text, "has no offset from UTC, so it could be in any time zone", example);
    }
    if (!scanner.skip("Zz")) {
        const int sign = scanner.rest.starts_with('-') ? -1 : 1;
        scanner.expect("+-");
        clock -= sign * chrono::hours(scanner.number(2, 2, 14));
        if (scanner.skip(":") || !scanner.rest.empty()) {
            clock -= sign * chrono::minutes(scanner.number(2, 2, 59));
        }
    }
    if (!scanner.ok || !scanner.rest.empty() || !date.ok() || year < chrono::year(1970)) {
        refuse_time(what, text, "is not a date and a time", example);
    }
    return chrono::sys_days(date) + clock;
}

Millis parse_span(std::string_view text, std::string_view what, bool plain_minutes) {
    TimeScanner scanner{.rest = trimmed(text)};
    const int first = scanner.number(1, 6, 500'000);
    if (plain_minutes && scanner.ok && scanner.rest.empty()) {
        return chrono::minutes(first);
    }
    scanner.expect(":");
    Millis span = chrono::hours(first) + chrono::minutes(scanner.number(2, 2, 59));
    scanner.expect(":");
    span += scanner.seconds();
    if (!scanner.ok || !scanner.rest.empty()) {
        refuse_time(what, text, "is not a length of time", "Write hours, minutes and seconds, like 5:00:00.");
    }
    return span;
}

}  // namespace judge
