#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "judge/contest/read_write_lock.hpp"
#include "judge/contest/state/transaction.hpp"

// One contest: its records, its rules and its standings.
//
// The records are in SQLite (storage/), and a ContestState holds them in memory (state/). A View is that
// state at one moment for one viewer, and decides what the viewer may see. Every change is a Transaction,
// made by a function of rules/ or accounts/ from a typed request. A transaction may request work, which jobs/
// turns into tasks for the queue, and whose results come back as further transactions. import/ reads a
// contest's files.
namespace judge::contest {

// What a transaction brought, once it is on the disk.
struct Commit {
    std::vector<FeedEvent> feed_events{};
    std::vector<Work> work{};
    std::vector<std::string> logged_out{};         // the ids of the accounts that lost a session
    std::vector<std::string> printing_team_ids{};  // whose printouts changed, which the feed does not tell
};

// One contest, for any number of threads. Readers wait neither for each other nor for the disk.
class Contest {
public:
    using Clock = std::function<Time()>;
    // Called in the order of the commits. It may read, but not write.
    using Listener = std::function<void(const Commit&)>;

    explicit Contest(const fs::path& directory, Clock clock = wall_clock);

    // What `look` returns must not point into the state, and it must not read or write again.
    template <typename Look>
    auto read(const Viewer& viewer, Look look) const {
        const std::shared_lock lock(state_mutex_);
        return look(View(state_, viewer, now()));
    }

    void write(const Viewer& actor, const std::function<void(Transaction&)>& change);
    // Runs it between two commits, as a listener is run.
    void while_unchanged(const std::function<void()>& work) {
        const std::scoped_lock writing(write_mutex_);
        work();
    }
    // Announces the phases that the clock has reached.
    void tick();

    // It is called until the handle is dropped.
    [[nodiscard]] std::shared_ptr<void> listen(Listener listener);
    // It runs before each commit, which it can refuse by throwing. Set it before other threads write.
    void before_commits(std::function<void()> prepare) { prepare_ = std::move(prepare); }
    Time now() const { return std::max(clock_(), reached_.load()); }
    Store& store() { return store_; }

private:
    void commit(Transaction& transaction);

    Clock clock_;
    std::atomic<Time> reached_{Time::min()};  // see Transaction::reach
    std::function<void()> prepare_ = [] {};
    Store store_;
    // Its holder alone changes the state, and so may read it without the next.
    std::mutex write_mutex_;
    mutable ReadWriteLock state_mutex_;
    ContestState state_;
    std::list<Listener> listeners_;
};

}  // namespace judge::contest
