#include "judge/classroom/bugs/grouping.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace judge::classroom {
namespace {

bool tells_nothing(const Behaviour& behaviour) {
    return behaviour.symptom == Symptom::too_slow || behaviour.symptom == Symptom::not_run;
}

// The limit that it meets, if it has no other failure and passes somewhere.
std::optional<Symptom> only_limit_of(const Profile& profile) {
    std::set<Symptom> symptoms;
    for (const Behaviour& behaviour : profile) {
        symptoms.insert(behaviour.symptom);
    }
    symptoms.erase(Symptom::not_run);
    for (const Symptom limit : {Symptom::too_slow, Symptom::too_much_memory, Symptom::overflow}) {
        if (symptoms == std::set{Symptom::passed, limit}) {
            return limit;
        }
    }
    return std::nullopt;
}

bool fails_wherever(const Profile& first, const Profile& second) {
    return std::ranges::equal(first, second, [](const Behaviour& own, const Behaviour& theirs) {
        return own.is_failure() || !theirs.is_failure();
    });
}

bool have_one_mistake(const Profile& one, const Profile& other) {
    if (const std::optional<Symptom> limit = only_limit_of(one); limit && limit == only_limit_of(other)) {
        return fails_wherever(one, other) || fails_wherever(other, one);
    }
    bool share_a_failure = false;
    for (std::size_t input = 0; input < one.size(); ++input) {
        if (!tells_nothing(one[input]) && !tells_nothing(other[input])) {
            if (one[input] != other[input]) {
                return false;
            }
            share_a_failure = share_a_failure || one[input].is_failure();
        }
    }
    return share_a_failure;
}

}  // namespace

std::vector<std::vector<std::size_t>> group_profiles(const std::vector<Profile>& profiles) {
    using Members = std::vector<std::size_t>;
    std::vector<Members> identical;
    std::map<Profile, std::size_t> places;
    for (std::size_t index = 0; index < profiles.size(); ++index) {
        const auto [place, is_new] = places.try_emplace(profiles[index], identical.size());
        (is_new ? identical.emplace_back() : identical[place->second]).push_back(index);
    }
    std::ranges::stable_sort(identical, {}, [&](const Members& members) {
        return std::pair(std::ranges::count_if(profiles[members.front()], tells_nothing),
                         -std::ssize(members));
    });
    // Each is compared with a group's first alone, so that no chain of near misses joins two mistakes.
    std::vector<Members> groups;
    for (Members& members : identical) {
        const auto group = std::ranges::find_if(groups, [&](const Members& other) {
            return have_one_mistake(profiles[other.front()], profiles[members.front()]);
        });
        if (group == groups.end()) {
            groups.push_back(std::move(members));
        } else {
            group->insert(group->end(), members.begin(), members.end());
        }
    }
    std::ranges::stable_sort(groups, std::greater(), &Members::size);
    return groups;
}

}  // namespace judge::classroom
