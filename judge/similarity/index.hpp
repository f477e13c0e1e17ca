#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "judge/similarity/similarity.hpp"

namespace judge::similarity {

// A submission as the index knows it.
struct Indexed {
    std::size_t submission = 0;
    std::uint32_t problem = 0;
    std::uint32_t author = 0;  // no two problems share a number
    bool is_background = false;
    std::vector<std::uint64_t> fingerprints{};  // sorted, each once
};

// Of fingerprints. Names that two submissions share add to their score, but names that differ take nothing
// from it, so the two kinds are kept apart.
struct Weight {
    float shape = 0;
    float verbatim = 0;

    void operator+=(Weight other) {
        shape += other.shape;
        verbatim += other.verbatim;
    }
    float sum() const { return shape + verbatim; }
};

// Who has each fingerprint, and what it weighs.
class Index {
public:
    // `entries` must be in the order of their problems and authors, and outlive this. `base` is sorted.
    Index(const std::vector<Indexed>& entries, std::span<const std::uint64_t> base);

    // In no particular order.
    std::vector<Pair> pairs(const Options& options) const;
    // From 0 to 1: how much of its worth a fingerprint of this entry keeps, given who else has it.
    double rarity(std::size_t entry, std::uint64_t fingerprint) const;

private:
    class Search;

    // The holders of one fingerprint under one problem.
    struct Group {
        std::uint32_t end = 0;  // in postings_
        Weight weight{};
    };
    struct Membership {
        std::uint32_t group = 0;
        std::uint32_t posting = 0;
    };

    const Indexed& holder(std::uint64_t posting) const;
    void add_groups(std::size_t first, std::size_t end);

    const std::vector<Indexed>& entries_;
    std::vector<std::size_t> authors_;     // how many each problem has
    std::vector<std::uint64_t> postings_;  // a fingerprint with an entry's number in its spare bits; sorted
    std::vector<float> rarities_;          // by posting
    std::vector<Group> groups_;            // only those of several authors
    std::vector<std::vector<Membership>> memberships_;  // these two are by entry
    std::vector<double> totals_;                        // of the shapes
};

}  // namespace judge::similarity
