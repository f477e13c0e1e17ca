#include "judge/similarity/index.hpp"

#include <algorithm>
#include <cmath>

#include "judge/base/parallel.hpp"
#include "judge/similarity/fingerprints.hpp"

namespace judge::similarity {
namespace {

constexpr std::uint64_t entry_mask = (std::uint64_t{1} << spare_bits) - 1;

// A submission's search looks at this many postings, those of its rarest fingerprints first. If that is not
// all, it scores only the likeliest candidates. This keeps the time linear where thousands write alike.
constexpr std::size_t postings_per_search = 20'000;
constexpr std::size_t most_candidates = 64;

// docs/similarity.md measures the numbers below on labelled pairs.
double rarity_among(std::size_t holders, std::size_t authors, std::size_t other_problems) {
    // A pair holds what it shares, so two holders are as rare as can be.
    const auto others = static_cast<double>(std::max<std::size_t>(holders, 2) - 2);
    const double crowd = others / (2 + 2 * std::sqrt(static_cast<double>(authors)));
    const double share = others / static_cast<double>(std::max<std::size_t>(authors, 3) - 2);
    const auto problems = static_cast<double>(other_problems + 1);
    return (1 - 0.96 * share * share * share * share) / (1 + crowd * crowd) / (problems * problems);
}

// Two programs that are shorter or more usual than this may well be the same by chance.
constexpr double least_size = 8;

// From 0 to 1.
double share_in_common(Weight shared, double total_a, double total_b) {
    // Mostly the smaller, so that padding a copy helps little.
    const auto [smaller, larger] = std::minmax(total_a, total_b);
    const double size = std::max(least_size, 0.85 * smaller + 0.15 * std::min(larger, 3 * smaller));
    // Names only add to other evidence: starter code keeps its names in some submissions and not in others.
    const double verbatim = std::min(shared.verbatim, shared.shape);
    return std::min(1.0, (shared.shape + verbatim) / (size + verbatim));
}

// One changed term spoils a whole run's worth of fingerprints, so a score is about the square root of their
// share. With no other problems to expose templates, honest pairs share more, and the same share scores less.
double score_exponent(std::size_t problems) {
    return 0.45 + 0.11 / static_cast<double>(std::max<std::size_t>(problems, 1));
}

}  // namespace

// One thread's room for finding the pairs of one entry after another.
class Index::Search {
public:
    Search(const Index& index, double threshold)
        : index_(index),
          exponent_(score_exponent(index.authors_.size())),
          least_share_(std::pow(threshold, 1 / exponent_) * (1 - 1e-6)),
          shared_(index.entries_.size()),
          holds_(index.groups_.size()) {}

    // Those with later entries.
    void add_pairs_of(std::uint32_t entry, std::vector<Pair>& pairs) {
        std::vector<Membership> own = index_.memberships_[entry];
        std::ranges::stable_sort(own, std::greater(), [&](Membership it) { return priority(it); });
        const std::span<const Membership> rest = std::span(own).subspan(walk(own));
        if (!rest.empty()) {
            complete(entry, rest);
        }
        const Indexed& one = index_.entries_[entry];
        if (least_share_ <= 0) {
            touched_.clear();
            for (std::uint32_t other = entry + 1;
                 other < shared_.size() && index_.entries_[other].problem == one.problem; ++other) {
                touched_.push_back(other);
            }
        }
        for (const std::uint32_t other : touched_) {
            const double share =
                share_in_common(shared_[other], index_.totals_[entry], index_.totals_[other]);
            if (share >= least_share_ && can_pair(entry, other)) {
                const auto [a, b] = std::minmax(one.submission, index_.entries_[other].submission);
                pairs.push_back(
                    {.a = a, .b = b, .score = std::round(std::pow(share, exponent_) * 1e4) / 1e4});
            }
            shared_[other] = {};
        }
        touched_.clear();
    }

private:
    bool can_pair(std::uint32_t entry, std::uint32_t other) const {
        return index_.entries_[other].author != index_.entries_[entry].author &&
               !index_.entries_[other].is_background;
    }

    // Weight for each step of the walk.
    float priority(Membership membership) const {
        const Group& group = index_.groups_[membership.group];
        return group.weight.sum() / static_cast<float>(group.end - membership.posting);
    }

    // Returns how many of `own` it got through.
    std::size_t walk(const std::vector<Membership>& own) {
        std::size_t steps = 0;
        std::size_t done = 0;
        for (; done < own.size() && (least_share_ <= 0 || steps < postings_per_search); ++done) {
            const Group& group = index_.groups_[own[done].group];
            for (std::uint32_t posting = own[done].posting + 1; posting < group.end; ++posting, ++steps) {
                const auto other = static_cast<std::uint32_t>(index_.postings_[posting] & entry_mask);
                if (shared_[other].sum() == 0) {
                    touched_.push_back(other);
                }
                shared_[other] += group.weight;
            }
        }
        return done;
    }

    // Keeps the likeliest candidates, and adds what they share of the fingerprints that were not walked.
    void complete(std::uint32_t entry, std::span<const Membership> rest) {
        Weight unseen;
        for (const Membership membership : rest) {
            holds_[membership.group] = true;
            unseen += index_.groups_[membership.group].weight;
        }
        std::vector<std::pair<double, std::uint32_t>> candidates;
        for (const std::uint32_t other : touched_) {
            Weight most = shared_[other];
            most += unseen;
            const double total = index_.totals_[other];
            if (can_pair(entry, other) &&
                share_in_common(most, index_.totals_[entry], total) >= least_share_) {
                candidates.emplace_back(-share_in_common(shared_[other], index_.totals_[entry], total),
                                        other);
            } else {
                shared_[other] = {};
            }
        }
        const std::size_t kept = std::min(most_candidates, candidates.size());
        std::ranges::nth_element(candidates, candidates.begin() + static_cast<std::ptrdiff_t>(kept));
        touched_.clear();
        for (const auto& [likelihood, other] : candidates) {
            if (touched_.size() == kept) {
                shared_[other] = {};
                continue;
            }
            touched_.push_back(other);
            for (const Membership membership : index_.memberships_[other]) {
                shared_[other] +=
                    holds_[membership.group] ? index_.groups_[membership.group].weight : Weight();
            }
        }
        for (const Membership membership : rest) {
            holds_[membership.group] = false;
        }
    }

    const Index& index_;
    double exponent_;
    double least_share_;          // that reaches the threshold
    std::vector<Weight> shared_;  // by entry; 0 for all but those in touched_
    std::vector<std::uint32_t> touched_;
    std::vector<bool> holds_;  // by group
};

Index::Index(const std::vector<Indexed>& entries, std::span<const std::uint64_t> base)
    : entries_(entries), memberships_(entries.size()), totals_(entries.size()) {
    for (std::size_t number = 0; number < entries.size(); ++number) {
        const Indexed& entry = entries[number];
        authors_.resize(entry.problem + 1);
        authors_.back() += number == 0 || entries[number - 1].author != entry.author ? 1U : 0U;
        for (const std::uint64_t fingerprint : entry.fingerprints) {
            if (!std::ranges::binary_search(base, fingerprint)) {
                postings_.push_back(fingerprint | number);
            }
        }
    }
    std::ranges::sort(postings_);
    rarities_.resize(postings_.size());
    for (std::size_t first = 0, end = 0; first < postings_.size(); first = end) {
        while (end < postings_.size() && (postings_[end] ^ postings_[first]) <= entry_mask) {
            ++end;
        }
        add_groups(first, end);
    }
}

const Indexed& Index::holder(std::uint64_t posting) const {
    return entries_[postings_[posting] & entry_mask];
}

// For the postings of one fingerprint.
void Index::add_groups(std::size_t first, std::size_t end) {
    std::size_t other_problems = 0;
    for (std::size_t posting = first + 1; posting < end; ++posting) {
        other_problems += holder(posting).problem != holder(posting - 1).problem ? 1U : 0U;
    }
    while (first < end) {
        std::size_t holders = 1;
        std::size_t last = first + 1;
        for (; last < end && holder(last).problem == holder(first).problem; ++last) {
            holders += holder(last).author != holder(last - 1).author ? 1U : 0U;
        }
        const double rarity = rarity_among(holders, authors_[holder(first).problem], other_problems);
        const auto worth = static_cast<float>(rarity * substance_of(postings_[first]));
        const Weight weight =
            is_verbatim(postings_[first]) ? Weight{.verbatim = worth} : Weight{.shape = worth};
        if (holders > 1) {
            groups_.push_back({.end = static_cast<std::uint32_t>(last), .weight = weight});
        }
        for (; first < last; ++first) {
            const std::size_t entry = postings_[first] & entry_mask;
            rarities_[first] = static_cast<float>(rarity);
            totals_[entry] += weight.shape;
            if (holders > 1) {
                memberships_[entry].push_back({.group = static_cast<std::uint32_t>(groups_.size() - 1),
                                               .posting = static_cast<std::uint32_t>(first)});
            }
        }
    }
}

double Index::rarity(std::size_t entry, std::uint64_t fingerprint) const {
    const auto found = std::ranges::lower_bound(postings_, fingerprint | entry);
    return found != postings_.end() && *found == (fingerprint | entry)
               ? rarities_[static_cast<std::size_t>(found - postings_.begin())]
               : 0;
}

std::vector<Pair> Index::pairs(const Options& options) const {
    constexpr std::size_t batch_size = 256;
    std::vector<std::vector<Pair>> batches((entries_.size() + batch_size - 1) / batch_size);
    parallel_for(batches.size(), options.jobs, [&](std::size_t batch) {
        if (options.progress != nullptr) {
            options.progress->show("Comparing", batch * batch_size, entries_.size());
        }
        Search search(*this, options.threshold);
        const std::size_t end = std::min(entries_.size(), (batch + 1) * batch_size);
        for (std::size_t entry = batch * batch_size; entry < end; ++entry) {
            if (!entries_[entry].is_background) {
                search.add_pairs_of(static_cast<std::uint32_t>(entry), batches[batch]);
            }
        }
    });
    std::vector<Pair> all;
    for (const std::vector<Pair>& batch : batches) {
        all.insert(all.end(), batch.begin(), batch.end());
    }
    return all;
}

}  // namespace judge::similarity
