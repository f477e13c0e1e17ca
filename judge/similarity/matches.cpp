#include "judge/similarity/matches.hpp"

#include <algorithm>
#include <tuple>

namespace judge::similarity {
namespace {

// These bound the work on sources that repeat themselves.
constexpr std::size_t most_repeats = 16;
constexpr std::size_t most_seeds = 500'000;

constexpr std::uint32_t shortest_match = 6;
constexpr double common_rarity = 0.2;

// Terms that are alike in both.
struct Tile {
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t length = 0;
    double rarity = 0;  // the sum over its runs
    std::uint32_t runs = 1;

    std::int64_t shift() const { return std::int64_t{b} - a; }
};

std::vector<Tile> shared_runs(const Analysis& a, const Analysis& b,
                              const std::function<double(std::uint64_t)>& rarity) {
    std::vector<Run> others = b.runs;
    std::ranges::stable_sort(others, {}, &Run::fingerprint);
    std::vector<Tile> seeds;
    for (const Run& run : a.runs) {
        const std::span<const Run> same =
            std::ranges::equal_range(others, run.fingerprint, {}, &Run::fingerprint);
        const double worth = same.empty() || is_verbatim(run.fingerprint) ? 0 : rarity(run.fingerprint);
        for (const Run& other : same.first(std::min(same.size(), most_repeats))) {
            if (worth > 0 && seeds.size() < most_seeds) {
                seeds.push_back({.a = run.first, .b = other.first, .length = run.length, .rarity = worth});
            }
        }
    }
    return seeds;
}

std::vector<Tile> joined_runs(std::vector<Tile> seeds) {
    std::ranges::sort(seeds, {}, [](const Tile& it) { return std::tuple(it.shift(), it.a, it.length); });
    std::vector<Tile> tiles;
    for (const Tile& seed : seeds) {
        if (tiles.empty() || tiles.back().shift() != seed.shift() ||
            tiles.back().a + tiles.back().length <= seed.a) {
            tiles.push_back(seed);
            continue;
        }
        Tile& tile = tiles.back();
        tile.length = std::max(tile.length, seed.a + seed.length - tile.a);
        tile.rarity += seed.rarity;
        ++tile.runs;
    }
    std::ranges::stable_sort(tiles, std::greater(), &Tile::length);
    return tiles;
}

SourceSpan span_of_terms(const Analysis& analysis, std::uint32_t first, std::uint32_t length) {
    SourceSpan span = analysis.terms[first].span;
    span.end = analysis.terms[first + length - 1].span.end;
    return span;
}

}  // namespace

std::vector<SourceMatch> find_matches(const Analysis& a, const Analysis& b,
                                      const std::function<double(std::uint64_t)>& rarity) {
    std::vector<bool> taken_a(a.terms.size());
    std::vector<bool> taken_b(b.terms.size());
    std::vector<SourceMatch> matches;
    for (const Tile& tile : joined_runs(shared_runs(a, b, rarity))) {
        const auto is_free = [&](std::uint32_t at) { return !taken_a[tile.a + at] && !taken_b[tile.b + at]; };
        std::uint32_t first = 0;
        while (first < tile.length && !is_free(first)) {
            ++first;
        }
        std::uint32_t length = 0;
        while (first + length < tile.length && is_free(first + length)) {
            ++length;
        }
        if (length >= shortest_match) {
            std::fill_n(taken_a.begin() + tile.a + first, length, true);
            std::fill_n(taken_b.begin() + tile.b + first, length, true);
            matches.push_back({.a = span_of_terms(a, tile.a + first, length),
                               .b = span_of_terms(b, tile.b + first, length),
                               .is_common = tile.rarity < common_rarity * tile.runs});
        }
    }
    return matches;
}

}  // namespace judge::similarity
