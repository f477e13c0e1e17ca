#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "judge/base/units.hpp"

// What the shrinker's passes share.
namespace judge::authoring::shrinking {

// Split at every single space and newline, so that joining gives the same bytes back.
using Line = std::vector<std::string>;
using Lines = std::vector<Line>;

// The smallest failing text so far.
class Reducer {
public:
    Reducer(std::string_view text, std::function<bool(const std::string&)> still_fails, Seconds time);

    const Lines& lines() const { return lines_; }
    std::string text() const { return joined(lines_); }
    bool out_of_time() const { return std::chrono::steady_clock::now() >= deadline_; }

    // Takes the candidate if it still fails. No text is tried twice.
    bool offer(const Lines& candidate);
    // The same, with one number on that line lowered by `amount`; only one equal to `exactly`, if given.
    bool offer_recounted(Lines candidate, std::size_t line, std::size_t amount,
                         std::optional<std::size_t> exactly = {});

private:
    std::string joined(const Lines& lines) const;

    std::function<bool(const std::string&)> still_fails_;
    std::chrono::time_point<std::chrono::steady_clock, Seconds> deadline_;
    bool ends_with_newline_;
    Lines lines_;
    std::unordered_set<std::size_t> tried_;
};

// Nothing unless the word is an integer in its plain spelling.
std::optional<std::int64_t> integer_in(const std::string& word);
// Calls `remove(first, length)` on ever shorter stretches of `count()` things, going on after each success.
void halve_down(const Reducer& reducer, const std::function<std::size_t()>& count,
                const std::function<bool(std::size_t, std::size_t)>& remove);

void remove_blocks(Reducer& reducer);
void remove_counted_blocks(Reducer& reducer);
void remove_words(Reducer& reducer);
void remove_letters(Reducer& reducer);
void lower_numbers(Reducer& reducer);

}  // namespace judge::authoring::shrinking
