#include "judge/contest/accounts/enrolment.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/roster_matching.hpp"
#include "judge/contest/accounts/teams.hpp"

namespace judge::contest {
namespace {

// By row, the stored hash that its password was found to match.
using KeptPasswords = std::vector<std::string>;

class Planner {
public:
    Planner(const ContestState& state, const Roster& roster, const KeptPasswords& kept)
        : state_(state), kept_(kept) {
        for (const Organization& organization : state.organizations.all()) {
            organization_ids_[organization.id] = organization_ids_[organization.name] = organization.id;
        }
        for (const Group& group : state.groups.all()) {
            group_ids_[group.id] = group_ids_[group.name] = group.id;
        }
        for (const Account& account : state.accounts.all()) {
            accounts_by_team_.try_emplace(account.team_id, &account);
        }
        for (const RosterRow& row : roster.rows) {
            named_.insert({lower_case(row.username), lower_case(row.id)});
        }
    }

    void add(const RosterRow& row, const RosterMatch& match) {
        const Team* team = match.team;
        Enrolment it{.row = row, .is_new = team == nullptr, .is_guess = match.is_guess};
        const std::string name = checked_name(row.name, "the team's name");
        const std::string organization = organization_id(row);
        it.account = account_for(row, team);
        it.team = team != nullptr ? *team : Team{.id = free_id(row.id, it.account.id)};
        require_identifier(it.team.id, "a team's id");
        it.account.team_id = it.team.id;
        if (team == nullptr || !row.names_account) {
            rename(it.team, name, row.display_name);
        }
        it.team.organization_id = organization.empty() ? it.team.organization_id : organization;
        it.team.icpc_id = row.icpc_id.empty() ? it.team.icpc_id : row.icpc_id;
        it.team.label = row.label.empty() ? it.team.label : checked_name(row.label, "the label");
        it.team.label = it.team.label.empty() ? it.team.id : it.team.label;
        it.team.location =
            row.location.empty() ? it.team.location : checked_name(row.location, "the location");
        if (!row.group.empty()) {
            it.team.group_ids = {group_id(row.group)};
            for (const std::string& group : row.more_groups) {
                it.team.group_ids.push_back(group_id(group));
            }
        }
        const bool has_password =
            row.password.empty() || kept_[plan.teams.size()] == it.account.password_hash;
        it.sets_password = it.account.password_hash.empty() || !has_password;
        if (team != nullptr) {
            compare(it, *team);
        }
        claim_all(it, organization);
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

    void compare(Enrolment& it, const Team& before) const {
        it.differences = differences_between(
            before, it.team,
            {.state = state_, .new_organizations = plan.new_organizations, .new_groups = plan.new_groups});
        if (const Account* account = state_.accounts.find(it.account.id)) {
            it.renames_account = account->username != it.account.username;
            add_difference(it.differences, "username", account->username, it.account.username);
        }
    }

    // A known team keeps its account, whatever number it has in this file.
    Account account_for(const RosterRow& row, const Team* team) {
        const Account* named = state_.account_named(row.username);
        const bool is_own = named != nullptr && team != nullptr && named->team_id == team->id;
        if (is_own) {
            return *named;
        }
        if (named != nullptr && row.has_own_username()) {
            refuse_roster(0, fmt::format("the username \"{}\" belongs to someone else", row.username),
                          "Give this team another.");
        }
        const auto known = team != nullptr ? accounts_by_team_.find(team->id) : accounts_by_team_.end();
        // A team's own id beside a new username asks for a further account.
        if (known != accounts_by_team_.end() && !(row.has_own_username() && row.id == known->first)) {
            Account account = *known->second;
            account.username = row.has_own_username() ? checked_username(row.username) : account.username;
            return account;
        }
        return new_team_account(
            state_, row.username.empty() || named != nullptr ? next_name() : checked_username(row.username));
    }

    std::string free_id(const std::string& of_row, const std::string& of_account) {
        if (!of_row.empty() && state_.teams.find(of_row) == nullptr) {
            return of_row;
        }
        // Another row may have the account's name as its id.
        const bool is_wanted = !of_row.empty() && named_.contains(lower_case(of_account));
        return state_.teams.find(of_account) == nullptr && !is_wanted ? of_account : next_name();
    }

    std::string next_name() { return free_team_name(state_, last_number_, named_); }

    std::string organization_id(const RosterRow& row) {
        if (row.organization.empty()) {
            return {};
        }
        const std::string& key = row.organization_id.empty() ? row.organization : row.organization_id;
        if (organization_ids_.try_emplace(key, id_for_name(key)).second) {
            plan.new_organizations.push_back({.id = id_for_name(key),
                                              .name = checked_name(row.organization, "the organization"),
                                              .country = is_country_code(row.country) ? row.country : ""});
        }
        return organization_ids_.at(key);
    }

    std::string group_id(const std::string& name) {
        if (group_ids_.try_emplace(name, id_for_name(name)).second) {
            plan.new_groups.push_back({.id = id_for_name(name), .name = checked_name(name, "the group")});
        }
        return group_ids_.at(name);
    }

    void claim_all(const Enrolment& it, const std::string& organization) {
        const RosterRow& row = it.row;
        claim("the username \"" + lower_case(it.account.username) + '"', row);
        claim("the team \"" + it.team.id + '"', row);
        if (!row.id.empty()) {
            claim("the id \"" + row.id + '"', row);
        } else if (row.username.empty()) {
            claim(fmt::format(R"(the name "{}"{})", row.name,
                              organization.empty() ? "" : " at " + row.organization),
                  row);
        }
    }

    void claim(const std::string& what, const RosterRow& row) {
        if (const auto [first, is_new] = claims_.try_emplace(what, row.number); !is_new) {
            refuse_roster(0, fmt::format("{} is in row {} too", what, first->second),
                          "Remove one of the rows, or give each its own username.");
        }
    }

    const ContestState& state_;
    const KeptPasswords& kept_;
    std::unordered_map<std::string, std::string> organization_ids_;
    std::unordered_map<std::string, std::string> group_ids_;
    std::unordered_map<std::string, const Account*> accounts_by_team_;
    std::set<std::string> named_;
    std::unordered_map<std::string, int> claims_;
    int last_number_ = 0;
};

EnrolmentPlan plan_with(const ContestState& state, const Roster& roster, const KeptPasswords& kept) {
    const std::vector<RosterMatch> matches = match_roster(state, roster);
    Planner planner(state, roster, kept);
    std::set<const Team*> listed;
    for (std::size_t index = 0; index < roster.rows.size(); ++index) {
        try {
            planner.add(roster.rows[index], matches[index]);
        } catch (const InputError& error) {
            refuse_roster(roster.rows[index].number, error.diagnostic().message, error.diagnostic().hint);
        }
        listed.insert(matches[index].team);
    }
    std::ranges::copy_if(state.teams.all(), std::back_inserter(planner.plan.unlisted),
                         [&](const Team& team) { return !listed.contains(&team); });
    return std::move(planner.plan);
}

// A faulty roster is refused before the hashing, which is too slow to be done under the contest's lock.
KeptPasswords kept_passwords(const Contest& contest, const Roster& roster) {
    KeptPasswords kept(roster.rows.size());
    const EnrolmentPlan plan =
        contest.read({}, [&](const View& view) { return plan_with(view.state, roster, kept); });
    parallel_for(kept.size(), hashing_threads(), [&](std::size_t index) {
        const Enrolment& it = plan.teams[index];
        if (!it.row.password.empty() && !it.account.password_hash.empty() &&
            is_password(it.account.password_hash, it.row.password)) {
            kept[index] = it.account.password_hash;
        }
    });
    return kept;
}

void log_enrolment(Transaction& transaction, const EnrolmentPlan& plan) {
    std::size_t changed = 0;
    for (const Enrolment& it : plan.teams) {
        if (!it.is_new && it.has_changes()) {
            Differences differences = it.differences;
            if (it.sets_password) {
                differences.emplace_back("a new password");
            }
            transaction.log("edit team",
                            fmt::format("{} ({}): {}", transaction.state.teams.at(it.team.id).name,
                                        it.team.id, joined(differences)));
            ++changed;
        }
    }
    transaction.log("import roster",
                    fmt::format("{}, of which {} new and {} changed", counted(plan.teams.size(), "team"),
                                std::ranges::count(plan.teams, true, &Enrolment::is_new), changed));
}

std::vector<Credentials> carry_out(Transaction& transaction, const EnrolmentPlan& plan,
                                   const std::function<Password(std::size_t)>& password_of_row) {
    const Affiliations names{.state = transaction.state,
                             .new_organizations = plan.new_organizations,
                             .new_groups = plan.new_groups};
    for (const Organization& organization : plan.new_organizations) {
        transaction.put(organization);
    }
    for (const Group& group : plan.new_groups) {
        transaction.put(group);
    }
    std::vector<Credentials> credentials;
    for (std::size_t index = 0; index < plan.teams.size(); ++index) {
        const Enrolment& it = plan.teams[index];
        if (const Team* before = transaction.state.teams.find(it.team.id);
            before == nullptr || *before != it.team) {
            transaction.put(it.team);
        }
        if (it.sets_password) {
            credentials.push_back(with_team(set_password(transaction, it.account, password_of_row(index)),
                                            it.team, names.organization_of(it.team)));
        } else if (it.renames_account) {
            transaction.put(it.account);
        }
    }
    return credentials;
}

}  // namespace

EnrolmentPlan plan_enrolment(const Contest& contest, const Roster& roster) {
    const KeptPasswords kept = kept_passwords(contest, roster);
    return contest.read({}, [&](const View& view) { return plan_with(view.state, roster, kept); });
}

std::vector<Credentials> enrol(Contest& contest, const Viewer& actor, const Roster& roster,
                               const std::function<void(const View&)>& check) {
    const KeptPasswords kept = kept_passwords(contest, roster);
    std::vector<std::string> given;
    given.reserve(roster.rows.size());
    for (const RosterRow& row : roster.rows) {
        given.push_back(kept[given.size()].empty() ? row.password : "");
    }
    const std::vector<Password> passwords = make_passwords(given);
    const auto password_of_row = [&](std::size_t index) {
        // It is wanted after all if someone has changed that password meanwhile.
        return kept[index].empty() ? passwords[index]
                                   : Password{.text = roster.rows[index].password, .hash = kept[index]};
    };
    std::vector<Credentials> credentials;
    contest.write(actor, [&](Transaction& transaction) {
        transaction.require_admin();
        transaction.require_unsettled();
        if (check) {
            check(transaction);
        }
        const EnrolmentPlan plan = plan_with(transaction.state, roster, kept);
        for (const Team& team : plan.unlisted) {
            if (roster.removes_unlisted && ties_of(transaction.state, team.id).empty()) {
                remove_team(transaction, team.id);
            }
        }
        credentials = carry_out(transaction, plan, password_of_row);
        log_enrolment(transaction, plan);
    });
    return credentials;
}

std::vector<Credentials> reset_team_passwords(Contest& contest, const Viewer& actor,
                                              const std::function<void(const View&)>& check) {
    std::vector<std::string> ids;
    contest.read(actor, [&](const View& view) {
        for (const Account& account : view.state.accounts.all()) {
            if (account.type == "team" && account.user_id.empty()) {
                ids.push_back(account.id);
            }
        }
    });
    const std::vector<Password> passwords = make_passwords(std::vector<std::string>(ids.size()));
    std::vector<Credentials> credentials;
    contest.write(actor, [&](Transaction& transaction) {
        if (check) {
            check(transaction);
        }
        for (std::size_t index = 0; index < ids.size(); ++index) {
            credentials.push_back(
                set_password(transaction, transaction.state.accounts.at(ids[index]), passwords[index]));
        }
        transaction.log("reset password", "of " + counted(ids.size(), "team account"));
    });
    return credentials;
}

}  // namespace judge::contest
