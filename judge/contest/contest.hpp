#pragma once

#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "judge/contest/state/transaction.hpp"

namespace judge::contest {

// What an edit brought, once it is on the disk.
struct News {
    std::vector<FeedEvent> feed_events{};
    std::vector<Job> jobs{};
};

// One contest, for any number of threads. Readers do not wait for the disk.
class Contest {
public:
    using Clock = std::function<Time()>;
    // Called in the order of the edits. It may read, but not write.
    using Listener = std::function<void(const News&)>;

    explicit Contest(const fs::path& directory, Clock clock = wall_clock);

    // What `look` returns must not point into the state.
    template <typename Look>
    auto read(const Viewer& viewer, Look look) const {
        const std::scoped_lock lock(state_mutex_);
        return look(View(state_, viewer, clock_()));
    }

    void write(const Viewer& actor, const std::function<void(Transaction&)>& change);
    // Announces the phases that the clock has reached.
    void tick();

    // It is called until the handle is dropped.
    [[nodiscard]] std::shared_ptr<void> listen(Listener listener);
    Time now() const { return clock_(); }
    Store& store() { return store_; }

private:
    void commit(Transaction& transaction);

    Clock clock_;
    Store store_;
    // Its holder alone changes the state, and so may read it without the next.
    std::mutex write_mutex_;
    mutable std::mutex state_mutex_;
    ContestState state_;
    std::list<Listener> listeners_;
};

}  // namespace judge::contest
