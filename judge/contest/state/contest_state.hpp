#pragma once

#include <set>
#include <span>

#include "judge/contest/state/table.hpp"

namespace judge::contest {

// The stored records in memory, with their indices. Only sources and reports stay on the disk.
class ContestState {
public:
    Settings settings;
    NamedTable<Language> languages{"language"};
    NamedTable<ContestProblem> problems{"problem"};
    NamedTable<PackageVersion> package_versions{"package"};
    NamedTable<Group> groups{"group"};
    NamedTable<Organization> organizations{"organization"};
    NamedTable<Team> teams{"team"};
    NamedTable<Account> accounts{"account"};
    NamedTable<Participation> participations{"participation"};
    NamedTable<Session> sessions{"session"};
    NamedTable<CheckResult> check_results{"finding"};
    NamedTable<Seed> seeds{"seed"};
    NamedTable<BalloonDelivery> balloon_deliveries{"balloon"};
    NumberedTable<Printout> printouts{"printout"};
    NumberedTable<Submission> submissions{"submission"};
    NumberedTable<Judgement> judgements{"judgement"};
    NumberedTable<Clarification> clarifications{"clarification"};
    NumberedTable<Rejudge> rejudges{"rejudge"};
    NumberedTable<AuditEntry> audit{"entry"};
    NumberedTable<FeedEvent> feed_events{"change"};

    void put(Record record);
    void erase(const Record& record);

    std::vector<const ContestProblem*> problems_in_order() const;
    // Whatever the letter case. An account that stands for a site's user has no name of its own to be found
    // by.
    const Account* account_named(std::string_view username) const;
    const Account* account_of_user(const std::string& user_id) const;
    // Oldest first, as are the next two.
    std::span<const Number> submissions_of(const std::string& team_id) const;
    std::span<const Number> judgements_of(Number submission) const;
    std::span<const std::string> sessions_of(const std::string& account_id) const;
    const Judgement* current_judgement(const Submission& submission) const {
        return judgements.find(submission.judgement);
    }
    // Null while that rejudge has not got to the submission.
    const Judgement* judgement_in(Number rejudge, Number submission) const;
    // Its bytes sort as the team's name does in a dictionary.
    const std::string& sort_key_of(const Team& team) const { return sort_keys_.at(team.id); }

    // The changes that were not just for insiders.
    const std::vector<Number>& public_feed_events() const { return public_feed_events_; }
    // The problems and judgements that only their insiders have been told of.
    const std::set<std::pair<Topic, std::string>>& unpublished() const { return unpublished_; }
    const std::string& announced_phases() const { return announced_phases_; }

private:
    void add(Settings row) { settings = std::move(row); }
    void add(Language row) { languages.put(std::move(row)); }
    void add(ContestProblem row) { problems.put(std::move(row)); }
    void add(PackageVersion row) { package_versions.put(std::move(row)); }
    void add(Participation row) { participations.put(std::move(row)); }
    void add(Group row) { groups.put(std::move(row)); }
    void add(Organization row) { organizations.put(std::move(row)); }
    void add(CheckResult row) { check_results.put(std::move(row)); }
    void add(Seed row) { seeds.put(std::move(row)); }
    void add(Clarification row) { clarifications.put(std::move(row)); }
    void add(Rejudge row) { rejudges.put(std::move(row)); }
    void add(BalloonDelivery row) { balloon_deliveries.put(std::move(row)); }
    void add(Printout row) { printouts.put(std::move(row)); }
    void add(AuditEntry row) { audit.put(std::move(row)); }
    void add(Team row);
    void add(Account row);
    void add(Session row);
    void add(Submission row);
    void add(Judgement row);
    void add(FeedEvent row);
    void forget_username(const std::string& account_id);

    std::unordered_map<std::string, std::string> account_ids_;
    std::unordered_map<std::string, std::string> user_accounts_;
    std::unordered_map<std::string, std::string> sort_keys_;
    std::unordered_map<std::string, std::vector<Number>> team_submissions_;
    std::unordered_map<Number, std::vector<Number>> submission_judgements_;
    std::unordered_map<std::string, std::vector<std::string>> account_sessions_;
    std::vector<Number> public_feed_events_;
    std::set<std::pair<Topic, std::string>> unpublished_;
    std::string announced_phases_;
};

}  // namespace judge::contest
