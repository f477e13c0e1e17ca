#include "judge/authoring/stress/several/set_cover.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace judge::authoring {
namespace {

Members members_without(const Members& all, const Members& some) {
    Members rest;
    std::ranges::set_difference(all, some, std::inserter(rest, rest.end()));
    return rest;
}

std::vector<std::size_t> greedy_cover(const std::vector<Members>& sets,
                                      const std::vector<std::size_t>& candidates, Members left) {
    std::vector<std::size_t> chosen;
    while (!left.empty()) {
        chosen.push_back(std::ranges::min(
            candidates, {}, [&](std::size_t index) { return members_without(left, sets[index]).size(); }));
        left = members_without(left, sets[chosen.back()]);
    }
    return chosen;
}

struct CoverSearch {
    const std::vector<Members>& sets;
    std::map<std::size_t, std::vector<std::size_t>> holders{};  // of each member
    std::vector<std::size_t> best{};
    std::vector<std::size_t> chosen{};
    std::size_t steps_left = 100'000;

    // Some set must hold the rarest member that is left.
    void extend(const Members& left) {
        if (left.empty()) {
            best = chosen;
            return;
        }
        const std::size_t rarest =
            std::ranges::min(left, {}, [&](std::size_t member) { return holders.at(member).size(); });
        for (const std::size_t index : holders.at(rarest)) {
            if (chosen.size() + 1 >= best.size() || steps_left == 0) {
                return;
            }
            --steps_left;
            chosen.push_back(index);
            extend(members_without(left, sets[index]));
            chosen.pop_back();
        }
    }
};

}  // namespace

std::vector<std::size_t> smallest_cover(const std::vector<Members>& sets) {
    CoverSearch search{.sets = sets};
    std::vector<std::size_t> candidates;
    Members all;
    for (std::size_t index = 0; index < sets.size(); ++index) {
        const auto outdoes_it = [&](const Members& other) {
            return other.size() > sets[index].size() && std::ranges::includes(other, sets[index]);
        };
        if (std::ranges::any_of(sets, outdoes_it)) {
            continue;
        }
        candidates.push_back(index);
        for (const std::size_t member : sets[index]) {
            search.holders[member].push_back(index);
            all.insert(member);
        }
    }
    search.best = greedy_cover(sets, candidates, all);
    search.extend(all);
    std::ranges::sort(search.best);
    return greedy_cover(sets, search.best, all);
}

}  // namespace judge::authoring
