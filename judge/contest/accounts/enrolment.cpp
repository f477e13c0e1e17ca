#include "judge/contest/accounts/enrolment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"

namespace judge::contest {
namespace {

class Planner {
public:
    Planner(const ContestState& state, const Roster& roster) : state_(state) {
        for (const Organization& organization : state.organizations.all()) {
            organization_ids_[organization.id] = organization_ids_[organization.name] = organization.id;
        }
        for (const Group& group : state.groups.all()) {
            group_ids_[group.id] = group_ids_[group.name] = group.id;
        }
        for (const Team& team : state.teams.all()) {
            teams_by_name_.emplace(std::pair(team.name, team.organization_id), &team);
            if (!team.registered_name.empty() && team.registered_name != team.name) {
                teams_by_name_.emplace(std::pair(team.registered_name, team.organization_id), &team);
            }
        }
        for (const Account& account : state.accounts.all()) {
            accounts_by_team_.try_emplace(account.team_id, &account);
        }
        for (const RosterRow& row : roster.rows) {
            named_.insert({lower_case(row.username), lower_case(row.id)});
        }
    }

    void add(const RosterRow& row) {
        Enrolment it{.row = row};
        const std::string name = checked_name(row.name, "the team's name");
        const std::string organization = organization_id(row);
        const Account* account = state_.account_named(row.username);
        const Team* team = known_team(row, account, organization);
        if (account == nullptr && team != nullptr && row.username.empty() &&
            accounts_by_team_.contains(team->id)) {
            account = accounts_by_team_.at(team->id);
        }
        it.is_new = team == nullptr;
        it.account = account != nullptr ? *account : new_account(row);
        it.team = team != nullptr ? *team : Team{.id = row.id.empty() ? free_id(it.account.id) : row.id};
        require_identifier(it.team.id, "a team's id");
        it.account.team_id = it.team.id;
        if (team == nullptr || !row.names_account) {
            rename(it.team, name, row.display_name);
        }
        it.team.organization_id = organization.empty() ? it.team.organization_id : organization;
        it.team.icpc_id = row.icpc_id.empty() ? it.team.icpc_id : row.icpc_id;
        it.team.label = row.label.empty() ? it.team.label : checked_name(row.label, "the label");
        it.team.label = it.team.label.empty() ? it.team.id : it.team.label;
        if (!row.group.empty()) {
            it.team.group_ids = {group_id(row.group)};
            for (const std::string& group : row.more_groups) {
                it.team.group_ids.push_back(group_id(group));
            }
        }
        it.has_changes = team == nullptr || it.team != *team || it.sets_password();
        claim("the username \"" + lower_case(it.account.username) + '"', row);
        claim("the team \"" + it.team.id + '"', row);
        if (row.username.empty() && row.id.empty()) {
            claim(fmt::format(R"(the name "{}"{})", name,
                              organization.empty() ? "" : " at " + row.organization),
                  row);
        }
        plan.teams.push_back(std::move(it));
    }

    EnrolmentPlan plan;

private:
    // A row without a display name leaves the team's alone, unless it gives a new name.
    static void rename(Team& team, const std::string& name, const std::string& display_name) {
        if (!display_name.empty()) {
            team.name = checked_name(display_name, "the display name");
            team.registered_name = name;
        } else if (name != team.name && name != team.registered_name) {
            team.name = name;
            team.registered_name.clear();
        }
    }

    const Team* known_team(const RosterRow& row, const Account* account,
                           const std::string& organization) const {
        if (account != nullptr) {
            if (account->type != "team" || (!row.id.empty() && row.id != account->team_id)) {
                refuse_roster(0, fmt::format("the username \"{}\" belongs to someone else", row.username),
                              "Give this team another.");
            }
            return state_.teams.find(account->team_id);
        }
        if (!row.id.empty() || !row.username.empty()) {
            return state_.teams.find(row.id);
        }
        const std::pair key(row.name, organization);
        if (teams_by_name_.count(key) > 1) {
            refuse_roster(0, fmt::format("several teams are called \"{}\"", row.name),
                          "Add a column of usernames.");
        }
        return teams_by_name_.contains(key) ? teams_by_name_.find(key)->second : nullptr;
    }

    Account new_account(const RosterRow& row) {
        std::string username = row.username.empty() ? next_name() : checked_username(row.username);
        const bool is_free = is_identifier(username) && state_.accounts.find(username) == nullptr;
        return {.id = is_free ? username : "u" + sha256(username).substr(0, 12),
                .username = username,
                .type = "team"};
    }

    std::string free_id(const std::string& wish) {
        return state_.teams.find(wish) == nullptr ? wish : next_name();
    }

    std::string next_name() {
        for (;;) {
            std::string name = fmt::format("team{}", ++last_number_);
            if (!named_.contains(name) && state_.account_named(name) == nullptr &&
                state_.teams.find(name) == nullptr) {
                return name;
            }
        }
    }

    static std::string id_for(const std::string& name) {
        return is_identifier(name) ? name : sha256(name).substr(0, 12);
    }

    std::string organization_id(const RosterRow& row) {
        if (row.organization.empty()) {
            return {};
        }
        const std::string& key = row.organization_id.empty() ? row.organization : row.organization_id;
        if (organization_ids_.try_emplace(key, id_for(key)).second) {
            plan.new_organizations.push_back({.id = id_for(key),
                                              .name = checked_name(row.organization, "the organization"),
                                              .country = is_country_code(row.country) ? row.country : ""});
        }
        return organization_ids_.at(key);
    }

    std::string group_id(const std::string& name) {
        if (group_ids_.try_emplace(name, id_for(name)).second) {
            plan.new_groups.push_back({.id = id_for(name), .name = checked_name(name, "the group")});
        }
        return group_ids_.at(name);
    }

    void claim(const std::string& what, const RosterRow& row) {
        if (const auto [first, is_new] = claims_.try_emplace(what, row.number); !is_new) {
            refuse_roster(0, fmt::format("{} is in row {} too", what, first->second),
                          "Remove one of the rows, or give each its own username.");
        }
    }

    const ContestState& state_;
    std::unordered_map<std::string, std::string> organization_ids_;
    std::unordered_map<std::string, std::string> group_ids_;
    std::multimap<std::pair<std::string, std::string>, const Team*> teams_by_name_;
    std::unordered_map<std::string, const Account*> accounts_by_team_;
    std::set<std::string> named_;
    std::unordered_map<std::string, int> claims_;
    int last_number_ = 0;
};

}  // namespace

EnrolmentPlan plan_enrolment(const ContestState& state, const Roster& roster) {
    Planner planner(state, roster);
    for (const RosterRow& row : roster.rows) {
        try {
            planner.add(row);
        } catch (const InputError& error) {
            refuse_roster(row.number, error.diagnostic().message, error.diagnostic().hint);
        }
    }
    return std::move(planner.plan);
}

std::vector<Credentials> enrol(Contest& contest, const Viewer& actor, const Roster& roster) {
    // A faulty roster is refused before the hashing.
    contest.read(actor, [&](const View& view) { plan_enrolment(view.state, roster); });
    std::vector<std::string> given;
    given.reserve(roster.rows.size());
    for (const RosterRow& row : roster.rows) {
        given.push_back(row.password);
    }
    const std::vector<Password> passwords = make_passwords(given);
    std::vector<Credentials> credentials;
    contest.write(actor, [&](Transaction& transaction) {
        transaction.require_admin();
        transaction.require_unsettled();
        const EnrolmentPlan plan = plan_enrolment(transaction.state, roster);
        for (const Organization& organization : plan.new_organizations) {
            transaction.put(organization);
        }
        for (const Group& group : plan.new_groups) {
            transaction.put(group);
        }
        for (std::size_t index = 0; index < plan.teams.size(); ++index) {
            const Enrolment& it = plan.teams[index];
            if (it.has_changes) {
                transaction.put(it.team);
            }
            if (it.sets_password()) {
                credentials.emplace_back(set_password(transaction, it.account, passwords[index])).name =
                    it.team.name;
            }
        }
        transaction.log("import roster",
                        fmt::format("{}, of which {} new", counted(plan.teams.size(), "team"),
                                    std::ranges::count(plan.teams, true, &Enrolment::is_new)));
    });
    return credentials;
}

std::vector<Credentials> reset_team_passwords(Contest& contest, const Viewer& actor) {
    std::vector<std::string> ids;
    contest.read(actor, [&](const View& view) {
        for (const Account& account : view.state.accounts.all()) {
            if (account.type == "team") {
                ids.push_back(account.id);
            }
        }
    });
    const std::vector<Password> passwords = make_passwords(std::vector<std::string>(ids.size()));
    std::vector<Credentials> credentials;
    contest.write(actor, [&](Transaction& transaction) {
        for (std::size_t index = 0; index < ids.size(); ++index) {
            credentials.push_back(
                set_password(transaction, transaction.state.accounts.at(ids[index]), passwords[index]));
        }
        transaction.log("reset password", "of " + counted(ids.size(), "team account"));
    });
    return credentials;
}

}  // namespace judge::contest
