#pragma once

#include <set>
#include <span>

#include "judge/contest/state/table.hpp"

namespace judge::contest {

// The stored records in memory, with their indices. Only sources and reports stay on the disk.
class Ledger {
public:
    Settings settings;
    NamedTable<Language> languages{"language"};
    NamedTable<ContestProblem> problems{"problem"};
    NamedTable<Group> groups{"group"};
    NamedTable<Organization> organizations{"organization"};
    NamedTable<Team> teams{"team"};
    NamedTable<Account> accounts{"account"};
    NamedTable<Session> sessions{"session"};
    NamedTable<Finding> findings{"finding"};
    NamedTable<Seed> seeds{"seed"};
    NumberedTable<Submission> submissions{"submission"};
    NumberedTable<Ruling> rulings{"judgement"};
    NumberedTable<Clarification> clarifications{"clarification"};
    NumberedTable<Rejudge> rejudges{"rejudge"};
    NumberedTable<AuditEntry> audit{"entry"};
    NumberedTable<Change> changes{"change"};

    void put(Record record);
    void erase(const Record& record);

    std::vector<const ContestProblem*> problems_in_order() const;
    // Whatever the letter case.
    const Account* account_named(std::string_view username) const;
    // Oldest first, as are the next two.
    std::span<const Number> submissions_of(const std::string& team_id) const;
    std::span<const Number> rulings_of(Number submission) const;
    std::span<const std::string> sessions_of(const std::string& account_id) const;
    const Ruling* current_ruling(const Submission& submission) const {
        return rulings.find(submission.ruling);
    }
    // Null while that rejudge has not got to the submission.
    const Ruling* ruling_in(Number rejudge, Number submission) const;
    // Its bytes sort as the team's name does in a dictionary.
    const std::string& sort_key_of(const Team& team) const { return sort_keys_.at(team.id); }

    // The changes that were not just for insiders.
    const std::vector<Number>& open_changes() const { return open_changes_; }
    // The problems and judgements that only their insiders have been told of.
    const std::set<std::pair<Topic, std::string>>& secrets() const { return secrets_; }
    const std::string& announced_phases() const { return announced_phases_; }

private:
    void add(Settings row) { settings = std::move(row); }
    void add(Language row) { languages.put(std::move(row)); }
    void add(ContestProblem row) { problems.put(std::move(row)); }
    void add(Group row) { groups.put(std::move(row)); }
    void add(Organization row) { organizations.put(std::move(row)); }
    void add(Finding row) { findings.put(std::move(row)); }
    void add(Seed row) { seeds.put(std::move(row)); }
    void add(Clarification row) { clarifications.put(std::move(row)); }
    void add(Rejudge row) { rejudges.put(std::move(row)); }
    void add(AuditEntry row) { audit.put(std::move(row)); }
    void add(Team row);
    void add(Account row);
    void add(Session row);
    void add(Submission row);
    void add(Ruling row);
    void add(Change row);
    void forget_username(const std::string& account_id);

    std::unordered_map<std::string, std::string> account_ids_;
    std::unordered_map<std::string, std::string> sort_keys_;
    std::unordered_map<std::string, std::vector<Number>> team_submissions_;
    std::unordered_map<Number, std::vector<Number>> submission_rulings_;
    std::unordered_map<std::string, std::vector<std::string>> account_sessions_;
    std::vector<Number> open_changes_;
    std::set<std::pair<Topic, std::string>> secrets_;
    std::string announced_phases_;
};

}  // namespace judge::contest
