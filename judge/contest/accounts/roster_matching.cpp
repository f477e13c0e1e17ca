#include "judge/contest/accounts/roster_matching.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/state/folding.hpp"

namespace judge::contest {
namespace {

constexpr std::size_t most_compared_pairs = 1'000'000;

// As after mending a typing mistake. "Team 1" and "Team 2" are not, nor are "Hill A" and "Hill B".
bool are_nearly_equal(std::string_view left, std::string_view right) {
    const std::size_t longest = std::max(left.size(), right.size());
    const auto head = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
    const bool is_word_start = head > 0 && left[head - 1] == ' ';
    left.remove_prefix(head);
    right.remove_prefix(head);
    const auto tail = static_cast<std::size_t>(
        std::ranges::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend()).in1 - left.rbegin());
    const std::string rest =
        std::string(left.substr(0, left.size() - tail)).append(right.substr(0, right.size() - tail));
    const bool is_other_last_word = tail == 0 && (is_word_start || rest.starts_with(' '));
    return rest.empty() || (!is_other_last_word && rest.find_first_of("0123456789") == std::string::npos &&
                            (head + tail) * 3 >= longest * 2);
}

struct FoldedTeam {
    std::string name;
    std::string organization;

    bool may_share_organization(const FoldedTeam& other) const {
        return organization.empty() || other.organization.empty() ||
               are_nearly_equal(organization, other.organization);
    }
};

class RosterMatcher {
public:
    RosterMatcher(const ContestState& state, const Roster& roster)
        : state_(state), roster_(roster), matches_(roster.rows.size()), is_decided_(roster.rows.size()) {
        for (const Team& team : state.teams.all()) {
            const Organization* organization = state.organizations.find(team.organization_id);
            teams_[&team] = {.name = folded(team.name),
                             .organization = organization != nullptr ? folded(organization->name) : ""};
            by_name_.emplace(teams_[&team].name, &team);
            if (const std::string other = folded(team.registered_name);
                !other.empty() && other != teams_[&team].name) {
                by_name_.emplace(other, &team);
            }
        }
        for (const RosterRow& row : roster.rows) {
            const Organization* known = state.organizations.find(
                row.organization_id.empty() ? row.organization : row.organization_id);
            rows_.push_back({.name = folded(row.name),
                             .organization = folded(known != nullptr ? known->name : row.organization)});
        }
    }

    std::vector<RosterMatch> match() && {
        each_open_row(&RosterMatcher::by_choice);
        each_open_row(&RosterMatcher::by_agreeing_key);
        is_correction_ = is_correction();
        each_open_row(&RosterMatcher::by_name);
        each_open_row(&RosterMatcher::by_key);
        guess();
        return std::move(matches_);
    }

private:
    void each_open_row(void (RosterMatcher::*step)(std::size_t)) {
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            if (!is_decided_[index]) {
                (this->*step)(index);
            }
        }
    }

    void give(std::size_t index, const Team* team, bool is_guess = false) {
        matches_[index] = {.team = team, .is_guess = is_guess};
        is_decided_[index] = true;
        taken_.insert(team);
    }

    // Null unless the file itself gives a username, and it is known.
    const Team* team_with_username(const RosterRow& row) const {
        const Account* account = row.has_own_username() ? state_.account_named(row.username) : nullptr;
        if (account != nullptr && account->type != "team") {
            refuse_roster(row.number,
                          fmt::format("the username \"{}\" belongs to someone else", row.username),
                          "Give this team another.");
        }
        return account != nullptr ? state_.teams.find(account->team_id) : nullptr;
    }

    const Team* team_with_key(const RosterRow& row) const {
        const Team* team = team_with_username(row);
        return team != nullptr ? team : state_.teams.find(row.id);
    }

    // Those that are still free. One without an organization may get one, unless another team fits exactly.
    std::vector<const Team*> namesakes(std::size_t index) const {
        std::vector<const Team*> exact;
        std::vector<const Team*> loose;
        const std::string& organization = rows_[index].organization;
        for (auto [it, end] = by_name_.equal_range(rows_[index].name); it != end && exact.size() < 2; ++it) {
            const std::string& own = teams_.at(it->second).organization;
            if (!taken_.contains(it->second) &&
                (own == organization || own.empty() || organization.empty())) {
                (own == organization ? exact : loose).push_back(it->second);
            }
        }
        return exact.empty() ? loose : exact;
    }

    // Whether most of its rows are teams that the contest has. Otherwise it is a list of further teams.
    bool is_correction() const {
        std::size_t known = 0;
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            const auto [first, end] = by_name_.equal_range(rows_[index].name);
            const bool is_known =
                matches_[index].team != nullptr || std::any_of(first, end, [&](const auto& it) {
                    return teams_.at(it.second).may_share_organization(rows_[index]);
                });
            known += is_known ? 1 : 0;
        }
        return rows_.size() > 1 && 2 * known >= rows_.size();
    }

    void by_choice(std::size_t index) {
        const RosterRow& row = roster_.rows[index];
        if (const auto choice = roster_.choices.find(row.number); choice != roster_.choices.end()) {
            const Team* team = state_.teams.find(choice->second);
            if (team == nullptr && !choice->second.empty()) {
                refuse_roster(row.number,
                              fmt::format("there is no team \"{}\"", excerpt(choice->second, Bytes{60})),
                              "Preview the roster again.");
            }
            give(index, team);
        }
    }

    void by_agreeing_key(std::size_t index) {
        const RosterRow& row = roster_.rows[index];
        const Team* team = team_with_key(row);
        if (team == nullptr) {
            return;
        }
        const FoldedTeam& known = teams_.at(team);
        const bool has_name = known.name == rows_[index].name || team->registered_name == row.name;
        const bool has_organization = known.organization == rows_[index].organization;
        if (has_name && (has_organization || team_with_username(row) != nullptr)) {
            give(index, team);
        }
    }

    void by_name(std::size_t index) {
        const RosterRow& row = roster_.rows[index];
        const bool has_key = !row.id.empty() || !row.username.empty();
        const std::vector<const Team*> found = namesakes(index);
        if (found.size() > 1 && !has_key) {
            refuse_roster(row.number, fmt::format("several teams are called \"{}\"", row.name),
                          "Add a column of usernames.");
        }
        // A further team may well have a known name, if it has a username or an id of its own.
        if (found.size() != 1 || (has_key && !is_correction_ && team_with_key(row) != found.front())) {
            return;
        }
        if (const Team* owner = team_with_username(row); owner != nullptr && owner != found.front()) {
            refuse_roster(
                row.number,
                fmt::format(R"(the username "{}" belongs to "{}", and "{}" has another)", row.username,
                            owner->name, row.name),
                "This would swap their logins. Give each team the username that it has, or leave the "
                "column out.");
        }
        is_renumbered_ = is_renumbered_ || (!row.id.empty() && row.id != found.front()->id);
        give(index, found.front());
    }

    void by_key(std::size_t index) {
        const RosterRow& row = roster_.rows[index];
        const Team* numbered = state_.teams.find(row.id);
        if (const Team* owner = team_with_username(row)) {
            if (!row.id.empty() && owner != numbered && !is_correction_) {
                refuse_roster(row.number,
                              fmt::format("the username \"{}\" belongs to someone else", row.username),
                              "Give this team another.");
            }
            give(index, owner);
        } else if (numbered != nullptr && !is_renumbered_ && !taken_.contains(numbered)) {
            give(index, numbered);
        }
    }

    // Only where the row resembles one team, and that team one row.
    void guess() {
        std::vector<const Team*> free;
        std::map<std::string, int> free_by_organization;
        for (const auto& [team, names] : teams_) {
            if (!taken_.contains(team)) {
                free.push_back(team);
                ++free_by_organization[names.organization];
            }
        }
        const auto open = static_cast<std::size_t>(std::count(is_decided_.begin(), is_decided_.end(), false));
        if (!is_correction_ || open * free.size() > most_compared_pairs) {
            return;
        }
        const auto resembles = [&](const FoldedTeam& row, const FoldedTeam& team) {
            // If several of its teams are left, an organization is simply not in this file.
            return row.may_share_organization(team)
                       ? are_nearly_equal(row.name, team.name)
                       : row.name == team.name && free_by_organization[team.organization] == 1;
        };
        std::map<const Team*, std::vector<std::size_t>> suitors;
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            std::vector<const Team*> near;
            std::ranges::copy_if(free, std::back_inserter(near), [&](const Team* team) {
                return !is_decided_[index] && resembles(rows_[index], teams_.at(team));
            });
            if (near.size() == 1) {
                suitors[near.front()].push_back(index);
            }
        }
        for (const auto& [team, indices] : suitors) {
            if (indices.size() == 1) {
                give(indices.front(), team, true);
            }
        }
    }

    const ContestState& state_;
    const Roster& roster_;
    std::vector<RosterMatch> matches_;
    std::vector<bool> is_decided_;
    std::vector<FoldedTeam> rows_;
    std::unordered_map<const Team*, FoldedTeam> teams_;
    std::multimap<std::string, const Team*> by_name_;
    std::set<const Team*> taken_;
    bool is_correction_ = false;
    bool is_renumbered_ = false;
};

}  // namespace

std::vector<RosterMatch> match_roster(const ContestState& state, const Roster& roster) {
    return RosterMatcher(state, roster).match();
}

}  // namespace judge::contest
