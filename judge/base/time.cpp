#include "judge/base/time.hpp"

#include <fmt/format.h>

namespace judge {

namespace chrono = std::chrono;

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

}  // namespace judge
