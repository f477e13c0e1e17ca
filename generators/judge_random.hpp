#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace judge {

// Seeded random values for test generators. Generated tests are pinned by hash, so every value is defined
// here in fixed-width arithmetic: the standard distributions and std::shuffle differ between libraries.
//
// Draw once a statement. In f(random.between(1, 6), random.between(1, 6)) the compiler picks the order.
class Random {
public:
    // Any text is a seed, so a generator can pass on its argument as it is.
    explicit constexpr Random(std::string_view seed) {
        for (const char byte : seed) {
            state_ = mix(state_ + increment + static_cast<unsigned char>(byte));
        }
    }

    // The next 64 bits of SplitMix64.
    constexpr std::uint64_t bits() {
        state_ += increment;
        return mix(state_);
    }

    // Uniform from `low` to `high`, both included.
    template <class Integer>
    constexpr Integer between(Integer low, Integer high) {
        if (low > high) {
            throw std::invalid_argument("Random::between: low is above high");
        }
        const std::uint64_t span = widen(high) - widen(low);
        return static_cast<Integer>(widen(low) + up_to(span));
    }

    // True `times` in every `out_of` calls, on average.
    constexpr bool chance(int times, int out_of) { return between(1, out_of) <= times; }

    // A copy of one element, so that picking from a temporary is safe.
    template <class Sequence>
    constexpr auto pick(const Sequence& items) {
        if (items.empty()) {
            throw std::invalid_argument("Random::pick: there is nothing to pick from");
        }
        return items[between<std::size_t>(0, items.size() - 1)];
    }

    template <class Sequence>
    constexpr void shuffle(Sequence& items) {
        using std::swap;
        for (std::size_t unplaced = items.size(); unplaced > 1; --unplaced) {
            const auto chosen = between<std::size_t>(0, unplaced - 1);
            swap(items[chosen], items[unplaced - 1]);
        }
    }

private:
    static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15;

    static constexpr std::uint64_t mix(std::uint64_t value) {
        value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
        value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
        return value ^ (value >> 31);
    }

    // Negative values wrap round, which leaves their differences right.
    template <class Integer>
    static constexpr std::uint64_t widen(Integer value) {
        return static_cast<std::uint64_t>(value);
    }

    constexpr std::uint64_t up_to(std::uint64_t highest) {
        if (highest == UINT64_MAX) {
            return bits();
        }
        const std::uint64_t outcomes = highest + 1;
        // 2^64 mod outcomes: keeping the draws below it would favour small results.
        const std::uint64_t surplus = (UINT64_MAX - highest) % outcomes;
        std::uint64_t draw = bits();
        while (draw < surplus) {
            draw = bits();
        }
        return draw % outcomes;
    }

    std::uint64_t state_ = 0;
};

}  // namespace judge
