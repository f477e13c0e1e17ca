#include "judge/contest/accounts/teams.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/state/differences.hpp"

namespace judge::contest {
namespace {

class TeamEditor {
public:
    explicit TeamEditor(Transaction& transaction) : transaction_(transaction), state_(transaction.state) {
        transaction.require_admin();
        transaction.require_unsettled();
    }

    Team edited(Team team, const TeamRequest& request) {
        if (request.name) {
            if (const std::string name = checked_name(*request.name, "the team's name"); name != team.name) {
                team.name = name;
                team.registered_name.clear();
            }
        }
        team.label = optional_name(request.label.value_or(team.label), "the label");
        team.label = team.label.empty() ? team.id : team.label;
        team.location = optional_name(request.location.value_or(team.location), "the location");
        team.hidden = request.hidden.value_or(team.hidden);
        if (request.organization_id) {
            team.organization_id =
                known_id(state_.organizations, *request.organization_id, "organization", "organization");
        } else if (request.organization_name && *request.organization_name != names().organization_of(team)) {
            team.organization_id = id_named(state_.organizations, organizations_, *request.organization_name);
        }
        if (request.group_ids || request.group_names) {
            team.group_ids = groups_in(request);
        }
        return team;
    }

    Affiliations names() const {
        return {.state = state_, .new_organizations = organizations_, .new_groups = groups_};
    }

private:
    static std::string optional_name(const std::string& text, std::string_view what) {
        return trimmed(text).empty() ? "" : checked_name(text, what);
    }

    template <typename Row>
    static std::string known_id(const NamedTable<Row>& table, const std::string& id, const char* noun,
                                const char* field_of_names) {
        if (!id.empty() && table.find(id) == nullptr) {
            throw RequestError(
                ErrorKind::invalid, fmt::format("there is no {} \"{}\"", noun, excerpt(id, Bytes{60})),
                fmt::format("Give one of the contest's ids, or a name as \"{}\".", field_of_names));
        }
        return id;
    }

    template <typename Row>
    std::string id_named(const NamedTable<Row>& table, std::vector<Row>& made, const std::string& text) {
        const std::string name = optional_name(text, "the name of the organization or the group");
        if (const auto found = std::ranges::find(table.all(), name, &Row::name); found != table.all().end()) {
            return found->id;
        }
        std::string id = name.empty() ? "" : id_for_name(name);
        if (!id.empty() && table.find(id) == nullptr) {
            made.push_back({.id = id, .name = name});
            transaction_.put(made.back());
        }
        return id;
    }

    std::vector<std::string> groups_in(const TeamRequest& request) {
        std::vector<std::string> ids;
        const auto add = [&](const std::string& id) {
            if (!id.empty() && std::ranges::count(ids, id) == 0) {
                ids.push_back(id);
            }
        };
        for (const std::string& id : request.group_ids.value_or(std::vector<std::string>())) {
            add(known_id(state_.groups, id, "group", "groups"));
        }
        for (const std::string& name : request.group_names.value_or(std::vector<std::string>())) {
            add(id_named(state_.groups, groups_, name));
        }
        return ids;
    }

    Transaction& transaction_;
    const ContestState& state_;
    std::vector<Organization> organizations_;
    std::vector<Group> groups_;
};

}  // namespace

std::string id_for_name(const std::string& name) {
    return is_identifier(name) ? name : sha256(name).substr(0, 12);
}

std::string free_team_name(const ContestState& state, int& last_number,
                           const std::set<std::string>& reserved) {
    for (;;) {
        std::string name = fmt::format("team{}", ++last_number);
        if (!reserved.contains(name) && state.account_named(name) == nullptr &&
            state.accounts.find(name) == nullptr && state.teams.find(name) == nullptr) {
            return name;
        }
    }
}

Account new_team_account(const ContestState& state, const std::string& username) {
    const bool is_free = is_identifier(username) && state.accounts.find(username) == nullptr;
    return {.id = is_free ? username : "u" + sha256(username).substr(0, 12),
            .username = username,
            .type = "team"};
}

Credentials add_team(Transaction& transaction, const TeamRequest& request, const std::string& username,
                     const Password& password) {
    const ContestState& state = transaction.state;
    TeamEditor editor(transaction);
    int number = 0;
    const std::string spare = free_team_name(state, number, {});
    Account account = new_team_account(state, trimmed(username).empty() ? spare : checked_username(username));
    require_free_username(state, account.username);
    account.team_id = state.teams.find(account.id) == nullptr ? account.id : spare;
    const Team team = editor.edited(
        {.id = account.team_id, .name = checked_name(request.name.value_or(""), "the team's name")}, request);
    const std::string organization = editor.names().organization_of(team);
    if (trimmed(username).empty() && std::ranges::any_of(state.teams.all(), [&](const Team& other) {
            return other.name == team.name && other.organization_id == team.organization_id;
        })) {
        throw RequestError(ErrorKind::conflict, fmt::format("there is a team \"{}\" already", team.name),
                           "To add another of that name, give it a username.");
    }
    transaction.put(team);
    transaction.log("add team", fmt::format("{} ({}), username {}", team.name, team.id, account.username));
    return with_team(set_password(transaction, account, password), team, organization);
}

void edit_team(Transaction& transaction, const std::string& team_id, const TeamRequest& request) {
    TeamEditor editor(transaction);
    const Team& before = transaction.state.teams.at(team_id);
    if (const Team after = editor.edited(before, request); after != before) {
        transaction.put(after);
        transaction.log("edit team", fmt::format("{} ({}): {}", before.name, team_id,
                                                 joined(differences_between(before, after, editor.names()))));
    }
}

std::string ties_of(const ContestState& state, const std::string& team_id) {
    if (const std::size_t submissions = state.submissions_of(team_id).size(); submissions > 0) {
        return counted(submissions, "submission");
    }
    const auto messages = std::ranges::count_if(state.clarifications.all(), [&](const Clarification& it) {
        return it.from_team_id == team_id || std::ranges::count(it.to_team_ids, team_id) > 0;
    });
    return messages > 0 ? counted(static_cast<std::size_t>(messages), "clarification") : "";
}

void remove_team(Transaction& transaction, const std::string& team_id) {
    transaction.require_admin();
    transaction.require_unsettled();
    const ContestState& state = transaction.state;
    const Team& team = state.teams.at(team_id);
    if (const std::string ties = ties_of(state, team_id); !ties.empty()) {
        throw RequestError(ErrorKind::conflict, fmt::format("the team \"{}\" has {}", team.name, ties),
                           "Hide it or disqualify it instead.");
    }
    for (const Account& account : state.accounts.all()) {
        if (account.team_id == team_id) {
            erase_account(transaction, account);
        }
    }
    // A later team may get the same id.
    for (Printout printout : state.printouts.all()) {
        if (printout.team_id == team_id) {
            printout.team_id.clear();
            printout.state = PrintoutState::cancelled;
            transaction.put(printout);
        }
    }
    if (const Participation* participation = state.participations.find(team_id)) {
        transaction.erase(*participation);
    }
    transaction.erase(team);
    transaction.log("remove team", fmt::format("{} ({})", team.name, team_id));
}

}  // namespace judge::contest
