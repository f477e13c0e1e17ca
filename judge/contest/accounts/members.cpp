#include "judge/contest/accounts/members.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/teams.hpp"

namespace judge::contest {
namespace {

// Of the account and of the team of one, so that someone who leaves and returns finds their work.
std::string own_id_of(const std::string& user_id) {
    return "user-" + user_id;
}

Account account_for(const ContestState& state, const Member& member, const std::string& type) {
    const Account* known = state.account_of_user(member.user_id);
    return {.id = known != nullptr ? known->id : own_id_of(member.user_id),
            .username = member.username,
            .name = member.name,
            .type = type,
            .team_id = type == "team" ? own_id_of(member.user_id) : "",
            .user_id = member.user_id};
}

// A new row must not change standings that are final. Where they are private, a class's latecomer has marks
// all the same.
bool is_too_late_to_rank(const Transaction& transaction) {
    return transaction.phases.ended &&
           (!transaction.settings().private_results || transaction.viewer.role == Role::team);
}

void put_with_team(Transaction& transaction, const Account& account) {
    if (account.team_id == own_id_of(account.user_id) &&
        transaction.state.teams.find(account.team_id) == nullptr) {
        transaction.put(Team{.id = account.team_id,
                             .label = account.username,
                             .name = account.name,
                             .hidden = is_too_late_to_rank(transaction)});
    }
    transaction.put(account);
}

// One that was disqualified, or has started its clock, must not come back as new.
void drop_unused_team(Transaction& transaction, const Account& account) {
    const ContestState& state = transaction.state;
    const Team* team = state.teams.find(account.team_id);
    if (team != nullptr && team->id == own_id_of(account.user_id) && !team->disqualified &&
        !transaction.phases.ended && state.participations.find(team->id) == nullptr &&
        ties_of(state, team->id).empty() &&
        std::ranges::count(state.printouts.all(), team->id, &Printout::team_id) == 0) {
        transaction.erase(*team);
    }
}

std::string team_named(Transaction& transaction, const std::string& text) {
    const std::string name = checked_name(text, "the team's name");
    const auto& teams = transaction.state.teams.all();
    const auto is_meant = [&](const Team& team) {
        return team.name == name && !team.id.starts_with(own_id_of(""));
    };
    if (const auto found = std::ranges::find_if(teams, is_meant); found != teams.end()) {
        return found->id;
    }
    const std::string id = "team-" + random_token(4);
    transaction.put(Team{.id = id, .label = id, .name = name, .hidden = is_too_late_to_rank(transaction)});
    return id;
}

}  // namespace

Viewer viewer_for(const ContestState& state, const Member& member) {
    const Account* account = state.account_of_user(member.user_id);
    Viewer viewer = viewer_of(account != nullptr ? *account : account_for(state, member, "team"));
    viewer.name = member.name;
    return viewer;
}

void join(Transaction& transaction) {
    const Viewer& viewer = transaction.viewer;
    if (viewer.role == Role::team && !viewer.user_id.empty() &&
        transaction.state.account_of_user(viewer.user_id) == nullptr) {
        const Member member{.user_id = viewer.user_id, .username = viewer.username, .name = viewer.name};
        put_with_team(transaction, account_for(transaction.state, member, "team"));
    }
}

void add_members(Transaction& transaction, const MemberRequest& request) {
    transaction.require_admin();
    require_account_type(request.type);
    const ContestState& state = transaction.state;
    const bool is_together = request.type == "team" && !trimmed(request.team_name).empty();
    const std::string team_id = is_together ? team_named(transaction, request.team_name) : "";
    for (const Member& member : request.members) {
        Account account = account_for(state, member, request.type);
        account.team_id = is_together ? team_id : account.team_id;
        if (const Account* known = state.account_of_user(member.user_id);
            known != nullptr && known->team_id != account.team_id) {
            if (request.type == "team" && !state.submissions_of(known->team_id).empty()) {
                throw RequestError(ErrorKind::conflict,
                                   fmt::format("{} is in a team that has submitted", member.username),
                                   "If they are to leave that work behind, remove them first.");
            }
            drop_unused_team(transaction, *known);
        }
        put_with_team(transaction, account);
        transaction.log("add member", fmt::format("{} ({}{})", member.username, request.type,
                                                  is_together ? " " + request.team_name : ""));
    }
}

void remove_member(Transaction& transaction, const std::string& user_id) {
    transaction.require_admin();
    const Account* account = transaction.state.account_of_user(user_id);
    if (account == nullptr) {
        refuse_missing("member", user_id);
    }
    drop_unused_team(transaction, *account);
    transaction.erase(*account);
    transaction.log("remove member", account->username);
}

void follow_groups(Transaction& transaction, const std::vector<Member>& members) {
    const ContestState& state = transaction.state;
    std::set<std::string_view> listed;
    for (const Member& member : members) {
        if (listed.insert(member.user_id).second && state.account_of_user(member.user_id) == nullptr) {
            Account account = account_for(state, member, "team");
            account.is_from_group = true;
            put_with_team(transaction, account);
        }
    }
    for (const Account& account : state.accounts.all()) {
        if (account.is_from_group && !listed.contains(account.user_id)) {
            remove_member(transaction, account.user_id);
        }
    }
}

}  // namespace judge::contest
