#include <algorithm>
#include <set>

#include "judge/authoring/shrink/reducer.hpp"

namespace judge::authoring::shrinking {
namespace {

// Removes lines that make up `items` things, which a number further up may count.
bool remove_lines(Reducer& reducer, std::size_t first, std::size_t end, std::size_t items) {
    const Lines& lines = reducer.lines();
    Lines candidate = lines;
    candidate.erase(candidate.begin() + static_cast<std::ptrdiff_t>(first),
                    candidate.begin() + static_cast<std::ptrdiff_t>(end));
    if (reducer.offer(candidate)) {
        return true;
    }
    if (first == 0) {
        return false;
    }
    // The count of a list stands before the first of its like lines, just above, or at the top.
    std::size_t header = first - 1;
    while (header > 0 && lines[header].size() == lines[first].size() &&
           integer_in(lines[header][0]).has_value() == integer_in(lines[first][0]).has_value()) {
        --header;
    }
    return std::ranges::any_of(
        std::initializer_list<std::size_t>{0, header, first - 1},
        [&](std::size_t line) { return reducer.offer_recounted(candidate, line, items); });
}

}  // namespace

// The cases of a file tend to start with lines of one length in words, so each length is tried as a boundary.
void remove_blocks(Reducer& reducer) {
    std::set<std::size_t> lengths;
    for (const Line& line : reducer.lines()) {
        lengths.insert(line.size());
    }
    const auto starts_of = [&](std::size_t length) {
        std::vector<std::size_t> starts;
        for (std::size_t index = 0; index < reducer.lines().size(); ++index) {
            if (reducer.lines()[index].size() == length) {
                starts.push_back(index);
            }
        }
        return starts;
    };
    std::vector<std::size_t> order(lengths.begin(), lengths.end());
    // The first line's length first, then the second's: it is one of those that starts a case.
    for (std::size_t line = std::min<std::size_t>(2, reducer.lines().size()); line-- > 0;) {
        const auto place = std::ranges::find(order, reducer.lines()[line].size());
        std::rotate(order.begin(), place, place + 1);
    }
    for (const std::size_t length : order) {
        std::vector<std::size_t> starts = starts_of(length);
        halve_down(
            reducer, [&] { return starts.size(); },
            [&](std::size_t first, std::size_t count) {
                const std::size_t end =
                    first + count < starts.size() ? starts[first + count] : reducer.lines().size();
                const bool removed = remove_lines(reducer, starts[first], end, count);
                if (removed) {
                    starts = starts_of(length);
                }
                return removed;
            });
    }
}

// One block at a time: a few lines, or a line and as many more as a number on it says.
void remove_counted_blocks(Reducer& reducer) {
    for (std::size_t first = 0; first < reducer.lines().size() && !reducer.out_of_time();) {
        std::set<std::size_t, std::greater<>> lengths{1, 2, 3};
        const Line& head = reducer.lines()[first];
        for (std::size_t index = 0; index < std::min<std::size_t>(head.size(), 4); ++index) {
            if (const std::int64_t count = integer_in(head[index]).value_or(0); count > 0) {
                lengths.insert({static_cast<std::size_t>(count), static_cast<std::size_t>(count) + 1,
                                static_cast<std::size_t>(count) + 2});
            }
        }
        const bool removed = std::ranges::any_of(lengths, [&](std::size_t length) {
            return length <= reducer.lines().size() - first &&
                   remove_lines(reducer, first, first + length, 1);
        });
        first += removed ? 0 : 1;
    }
}

}  // namespace judge::authoring::shrinking
