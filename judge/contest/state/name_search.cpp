#include "judge/contest/state/name_search.hpp"

#include "judge/base/text/text.hpp"
#include "judge/contest/state/folding.hpp"

namespace judge::contest {

bool name_contains(std::string_view name, std::string_view text) {
    return contains(folded(name), folded(trimmed(text)));
}

std::set<std::string> teams_matching(const ContestState& state, std::string_view text) {
    if (const Team* team = state.teams.find(std::string(trimmed(text)))) {
        return {team->id};
    }
    std::set<std::string> ids;
    for (const Team& team : state.teams.all()) {
        if (name_contains(team.name, text) || name_contains(team.registered_name, text)) {
            ids.insert(team.id);
        }
    }
    return ids;
}

}  // namespace judge::contest
