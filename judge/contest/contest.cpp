#include "judge/contest/contest.hpp"

namespace judge::contest {

Contest::Contest(const fs::path& directory, Clock clock) : clock_(std::move(clock)), store_(directory) {
    store_.load([this](Record record) { state_.put(std::move(record)); });
}

void Contest::write(const Viewer& actor, const std::function<void(Transaction&)>& change) {
    const std::scoped_lock writing(write_mutex_);
    Transaction transaction(state_, actor, now());
    // Before the change, so that no submission comes ahead of the start and its problem.
    if (transaction.is_behind_time()) {
        transaction.announce_progress();
        commit(transaction);
    }
    Transaction next(state_, actor, transaction.now);
    change(next);
    next.announce_progress();
    commit(next);
}

void Contest::commit(Transaction& transaction) {
    Batch& batch = transaction.batch_;
    Commit done{.work = std::move(transaction.work_)};
    if (!batch.kept.empty() || !batch.erased.empty()) {
        prepare_();
        store_.commit(batch);
        const std::scoped_lock lock(state_mutex_);
        reached_ = std::max(reached_.load(), transaction.reached_);
        for (const Record& record : batch.erased) {
            if (const auto* session = std::get_if<Session>(&record)) {
                done.logged_out.push_back(session->account_id);
            }
            state_.erase(record);
        }
        for (Record& record : batch.kept) {
            if (const auto* change = std::get_if<FeedEvent>(&record)) {
                done.feed_events.push_back(*change);
            } else if (const auto* printout = std::get_if<Printout>(&record)) {
                done.printing_team_ids.push_back(printout->team_id);
            }
            state_.put(std::move(record));
        }
    } else if (done.work.empty()) {
        return;
    }
    for (const Listener& listener : listeners_) {
        listener(done);
    }
}

void Contest::tick() {
    write(the_server(), [](Transaction&) {});
}

std::shared_ptr<void> Contest::listen(Listener listener) {
    const std::scoped_lock writing(write_mutex_);
    const auto place = listeners_.insert(listeners_.end(), std::move(listener));
    return {nullptr, [this, place](void*) {
                const std::scoped_lock lock(write_mutex_);
                listeners_.erase(place);
            }};
}

}  // namespace judge::contest
