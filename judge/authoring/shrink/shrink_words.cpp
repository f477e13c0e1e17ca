#include <algorithm>
#include <span>

#include "judge/authoring/shrink/reducer.hpp"

namespace judge::authoring::shrinking {
namespace {

// Removes columns from one line, or from it and the like lines beneath: a grid, or parallel arrays.
// `width_of` measures a line, and `cut` takes a stretch out of it.
void remove_columns(Reducer& reducer, std::size_t top, const auto& width_of, const auto& cut) {
    const auto width = [&] { return width_of(reducer.lines()[top]); };
    halve_down(reducer, width, [&](std::size_t first, std::size_t count) {
        const std::size_t old_width = width();
        std::size_t end = top + 1;
        if (top == 0 || width_of(reducer.lines()[top - 1]) != old_width || top == 1) {
            while (end < reducer.lines().size() && width_of(reducer.lines()[end]) == old_width) {
                ++end;
            }
        }
        return count < old_width &&
               std::ranges::any_of(
                   std::initializer_list<std::size_t>{end, top + 1},
                   [&](std::size_t bottom) {
                       Lines candidate = reducer.lines();
                       for (auto& line : std::span(candidate).subspan(top, bottom - top)) {
                           cut(line, first, count);
                       }
                       return reducer.offer(candidate) ||
                              (top > 0 && (reducer.offer_recounted(candidate, top - 1, count, old_width) ||
                                           reducer.offer_recounted(candidate, 0, count, old_width))) ||
                              reducer.offer_recounted(candidate, top, count, old_width - 1);
                   });
    });
}

void lower_number(Reducer& reducer, std::size_t line, std::size_t index) {
    const auto offer = [&](const std::string& word) {
        Lines candidate = reducer.lines();
        candidate[line][index] = word;
        return reducer.offer(candidate);
    };
    const std::string word = reducer.lines()[line][index];
    const std::size_t point = word.find('.');
    if (point != std::string::npos && integer_in(word.substr(0, point))) {
        const std::string zeros = "." + std::string(word.size() - point - 1, '0');
        static_cast<void>(offer(word.substr(0, point)) || offer("0" + zeros) ||
                          offer(word.substr(0, point) + zeros));
        return;
    }
    std::int64_t value = integer_in(word).value_or(0);
    if (value == 0 || offer("0") || value == 1 || offer("1")) {
        return;
    }
    for (std::int64_t step = value / 2; step != 0 && !reducer.out_of_time();) {
        if (offer(std::to_string(value - step))) {
            value -= step;
            step = value > 0 ? std::min(step, value / 2) : std::max(step, value / 2);
        } else {
            step /= 2;
        }
    }
}

}  // namespace

void remove_words(Reducer& reducer) {
    for (std::size_t line = 0; line < reducer.lines().size() && !reducer.out_of_time(); ++line) {
        remove_columns(
            reducer, line, [](const Line& words) { return words.size(); },
            [](Line& words, std::size_t first, std::size_t count) {
                const auto start = words.begin() + static_cast<std::ptrdiff_t>(first);
                words.erase(start, start + static_cast<std::ptrdiff_t>(count));
            });
    }
}

// From a line's last word, where a string or a row of a grid stands.
void remove_letters(Reducer& reducer) {
    for (std::size_t line = 0; line < reducer.lines().size() && !reducer.out_of_time(); ++line) {
        remove_columns(
            reducer, line, [](const Line& words) { return words.back().size(); },
            [](Line& words, std::size_t first, std::size_t count) { words.back().erase(first, count); });
    }
}

void lower_numbers(Reducer& reducer) {
    for (std::size_t line = 0; line < reducer.lines().size(); ++line) {
        for (std::size_t index = 0; index < reducer.lines()[line].size() && !reducer.out_of_time(); ++index) {
            lower_number(reducer, line, index);
        }
    }
}

}  // namespace judge::authoring::shrinking
