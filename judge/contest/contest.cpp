#include "judge/contest/contest.hpp"

namespace judge::contest {

Contest::Contest(const fs::path& directory, Clock clock) : clock_(std::move(clock)), store_(directory) {
    store_.load([this](Record record) { ledger_.put(std::move(record)); });
}

void Contest::write(const Viewer& actor, const std::function<void(Edit&)>& change) {
    const std::scoped_lock writing(write_mutex_);
    Edit edit(ledger_, actor, clock_());
    // Before the change, so that no submission comes ahead of the start and its problem.
    if (edit.is_behind_time()) {
        edit.announce_progress();
        commit(edit);
    }
    Edit next(ledger_, actor, edit.now);
    change(next);
    next.announce_progress();
    commit(next);
}

void Contest::commit(Edit& edit) {
    Batch& batch = edit.batch_;
    News news{.jobs = std::move(edit.jobs_)};
    if (!batch.kept.empty() || !batch.erased.empty()) {
        store_.commit(batch);
        const std::scoped_lock lock(ledger_mutex_);
        for (const Record& record : batch.erased) {
            ledger_.erase(record);
        }
        for (Record& record : batch.kept) {
            if (const auto* change = std::get_if<Change>(&record)) {
                news.changes.push_back(*change);
            }
            ledger_.put(std::move(record));
        }
    } else if (news.jobs.empty()) {
        return;
    }
    for (const Listener& listener : listeners_) {
        listener(news);
    }
}

void Contest::tick() {
    write(the_server(), [](Edit&) {});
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
