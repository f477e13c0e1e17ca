#pragma once

#include "judge/contest/state/view.hpp"
#include "judge/contest/state/work.hpp"
#include "judge/contest/storage/store.hpp"

namespace judge::contest {

// One transaction. The state shows none of it until it is on the disk; an exception drops it whole.
class Transaction : public View {
public:
    Transaction(const ContestState& the_state, Viewer actor, Time the_time);

    void require_jury() const;
    void require_admin() const;
    // Refuses once the results are final.
    void require_unsettled() const;

    // With this transaction's changes.
    const Settings& settings() const { return settings_; }

    // A numbered record with the id 0 gets the next, which is returned.
    Number put(Record record);
    void erase(Record record);
    void announce(Topic topic, std::string subject, Audience audience = Audience::everyone);
    // Once a transaction, since the feed shows a judgement as it is when it is read.
    void announce(const Judgement& judgement);
    // All that were ever applied, or those of one problem, or of one team.
    void announce_judgements(const std::string& problem_id = {}, const std::string& team_id = {});
    void announce(const Submission& submission);
    // For when their times, or those who may see them, have changed.
    void announce_submissions();
    void log(std::string action, std::string detail);
    // Later views and transactions are no earlier than `time`, even if the clock has yet to get there.
    void reach(Time time) { reached_ = time; }
    void request(Work work) { work_.push_back(std::move(work)); }
    void attach_source(const std::string& hash, std::string zip) { batch_.sources[hash] = std::move(zip); }
    void attach_report(Number judgement, std::string json) { batch_.reports[judgement] = std::move(json); }

private:
    friend class Contest;

    bool is_behind_time() const;
    // Those that have opened, of which only the jury has been told.
    std::vector<std::string> problems_to_publish() const;
    void announce_object(const Record& record);
    // What time or new settings have brought: a phase, and secrets that are no longer so.
    void announce_progress();
    bool hides(const Submission& submission) const;

    Settings settings_;
    bool settings_changed_ = false;
    Time reached_ = Time::min();
    std::map<std::size_t, Number> added_;  // by kind of record
    std::set<Number> announced_judgements_;
    Batch batch_;
    std::vector<Work> work_;
};

}  // namespace judge::contest
