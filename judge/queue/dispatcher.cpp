#include "judge/queue/dispatcher.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "judge/base/codecs/crypto.hpp"

namespace judge::queue {

Dispatcher::Dispatcher(WorkerRegistry& workers) : workers_(workers), run_id_(random_token(8)) {}

std::shared_ptr<void> Dispatcher::attach(const std::vector<JobSource*>& sources) {
    const Share share = ++shares_;
    const auto subscriptions = std::make_shared<std::vector<std::shared_ptr<void>>>();
    std::shared_ptr<void> handle(nullptr, [this, sources, share, subscriptions](void*) {
        subscriptions->clear();
        detach(sources, share);
    });
    for (JobSource* source : sources) {
        subscriptions->push_back(source->subscribe(
            [this, source, share](const SourceUpdate& change) { update(*source, share, change); }));
    }
    return handle;
}

void Dispatcher::detach(const std::vector<JobSource*>& sources, Share share) {
    const auto is_of_share = [&](const auto& lease) { return lease.second.waiting.share == share; };
    std::unique_lock lock(mutex_);
    recorded_.wait(lock, [&] {
        return std::ranges::none_of(leases_,
                                    [&](const auto& it) { return is_of_share(it) && it.second.closing; });
    });
    std::erase_if(leases_, is_of_share);
    queue_.remove(share);
    for (const JobSource* source : sources) {
        known_.erase(source);
        blocked_.erase(source);
    }
}

void Dispatcher::update(const JobSource& source, Share share, const SourceUpdate& change) {
    const std::scoped_lock lock(mutex_);
    for (const std::shared_ptr<Task>& task : change.tasks) {
        if (known_[&source].insert(task->info.name()).second) {
            queue_.add({.source = &source, .share = share, .task = task, .since = wall_clock()});
        }
    }
    if (change.unblocks) {
        for (Waiting& waiting : std::exchange(blocked_[&source], {})) {
            queue_.put_back(std::move(waiting));
        }
    }
    wake();
}

void Dispatcher::wake() {
    has_changed_ = true;
    wake_.notify_one();
}

void Dispatcher::forget(const Waiting& waiting) {
    known_[waiting.source].erase(waiting.task->info.name());
}

std::jthread Dispatcher::start() {
    return std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Dispatcher::run(const std::stop_token& stop) {
    constexpr Millis poll_interval{200};
    while (!stop.stop_requested()) {
        workers_.forget_long_absent();
        for (const JobResult& lapse : lapsed_leases()) {
            accept(lapse);
        }
        std::set<JobQueue*> unreachable;
        for (const auto& [pool, ticket] : choose_offers()) {
            if (unreachable.contains(pool.transport) || !pool.transport->offer(pool.name, ticket)) {
                unreachable.insert(pool.transport);
                const std::scoped_lock lock(mutex_);
                take_back(ticket.attempt);
            }
        }
        std::unique_lock lock(mutex_);
        wake_.wait_for(lock, stop, poll_interval, [&] { return has_changed_ && unreachable.empty(); });
        has_changed_ = false;
    }
}

// Each is a result, so that a lapse is counted as any other failure is.
std::vector<JobResult> Dispatcher::lapsed_leases() {
    const std::scoped_lock lock(mutex_);
    const Millis lease_timeout = workers_.timeout();
    const Moment now = std::chrono::steady_clock::now();
    // While the server itself was stopped, no heartbeat could reach it.
    if (const auto gap = now - std::exchange(last_poll_, now); gap > lease_timeout / 2) {
        for (auto& [attempt, lease] : leases_) {
            lease.renewed = std::min(now, lease.renewed + gap);
        }
    }
    std::vector<JobResult> lapses;
    for (const auto& [attempt, lease] : leases_) {
        const std::optional<WorkerRegistry::Identity> worker = workers_.find(lease.worker_id);
        const bool has_left = worker && worker->has_left;
        if (!lease.closing && (has_left || now - lease.renewed > lease_timeout)) {
            const bool is_lost =
                worker && !has_left && lease.pool.transport->was_reachable_for(2 * lease_timeout);
            lapses.push_back({.attempt = attempt,
                              .worker = worker ? worker->name : "",
                              .failure = "its worker fell silent",
                              .handed_back = !is_lost});
        }
    }
    return lapses;
}

std::vector<Dispatcher::Offer> Dispatcher::choose_offers() {
    const std::scoped_lock lock(mutex_);
    std::map<WorkerPool, std::size_t> leased;
    for (const auto& [attempt, lease] : leases_) {
        ++leased[lease.pool];
    }
    std::vector<Offer> offers;
    for (const auto& [pool, capacity] : workers_.capacity()) {
        for (std::size_t busy = leased[pool]; busy < capacity.slots; ++busy) {
            std::optional<Ticket> ticket = lease_next(pool, capacity);
            if (!ticket) {
                break;
            }
            offers.push_back({.pool = pool, .ticket = std::move(*ticket)});
        }
    }
    return offers;
}

std::optional<Ticket> Dispatcher::lease_next(const WorkerPool& pool, const PoolCapacity& capacity) {
    const bool has_background = std::ranges::any_of(leases_, [](const auto& lease) {
        return lease.second.waiting.task->info.priority == Priority::background;
    });
    const auto is_due = [&](const Task& task) {
        return (task.info.priority != Priority::background || !has_background) && !task.is_paused();
    };
    while (std::optional<Waiting> waiting = queue_.take(capacity.toolchains, is_due)) {
        // In this order, so that one which is withdrawn in between is not set aside for ever.
        std::optional<Job> job = waiting->task->next_job();
        if (!waiting->task->is_wanted()) {
            forget(*waiting);
        } else if (!job) {
            std::vector<Waiting>& blocked = blocked_[waiting->source];
            blocked.push_back(std::move(*waiting));
        } else {
            Ticket ticket{.attempt = fmt::format("{}-{}", run_id_, ++attempts_), .job = std::move(*job)};
            counters_.categories[waiting->task->info.category].waiting_time.add(wall_clock() -
                                                                                waiting->since);
            leases_.emplace(ticket.attempt, Lease{.waiting = std::move(*waiting),
                                                  .pool = pool,
                                                  .renewed = std::chrono::steady_clock::now()});
            return ticket;
        }
    }
    return std::nullopt;
}

void Dispatcher::take_back(const std::string& attempt) {
    if (const auto lease = leases_.find(attempt); lease != leases_.end() && !lease->second.closing) {
        queue_.put_back(std::move(lease->second.waiting));
        leases_.erase(lease);
    }
}

void Dispatcher::on_heartbeat(JobQueue& transport, const WorkerStatus& status) {
    const WorkerRegistry::Heartbeat heartbeat = workers_.on_heartbeat(transport, status);
    if (heartbeat == WorkerRegistry::Heartbeat::ignored) {
        return;
    }
    const std::scoped_lock lock(mutex_);
    for (const std::string& attempt : status.attempts) {
        if (const auto lease = leases_.find(attempt); lease != leases_.end()) {
            lease->second.renewed = std::chrono::steady_clock::now();
            lease->second.worker_id = status.id;
        }
    }
    if (heartbeat == WorkerRegistry::Heartbeat::changes_capacity) {
        wake();
    }
}

bool Dispatcher::accept(const JobResult& result) {
    std::unique_lock lock(mutex_);
    const auto found = leases_.find(result.attempt);
    if (found == leases_.end()) {
        ++counters_.fenced_results;
        return true;
    }
    Lease& lease = found->second;
    if (lease.closing) {
        return false;
    }
    if (!result.failure.empty() && !result.handed_back) {
        ++counters_.failed_attempts;
        spdlog::warn("{} failed on {}: {}", lease.waiting.task->info.name(), result.worker, result.failure);
    }
    if (result.handed_back || (!result.failure.empty() && ++lease.waiting.failures < most_failures)) {
        take_back(result.attempt);
        wake();
        return true;
    }
    lease.closing = true;
    const Lease closing = lease;
    lock.unlock();
    try {
        closing.waiting.task->record(result);
    } catch (const std::exception& error) {
        spdlog::error("cannot store the result of {}: {}", closing.waiting.task->info.name(), error.what());
        lock.lock();
        lease.closing = false;
        recorded_.notify_all();
        return false;
    }
    close(closing, result);
    spdlog::info("{} is done, by {}", closing.waiting.task->info.name(), result.worker);
    return true;
}

void Dispatcher::close(const Lease& lease, const JobResult& result) {
    const std::scoped_lock lock(mutex_);
    leases_.erase(result.attempt);
    recorded_.notify_all();
    ++counters_.results;
    CategoryCounters& category = counters_.categories[lease.waiting.task->info.category];
    category.given_up += result.failure.empty() ? 0U : 1U;
    workers_.count_job(lease.worker_id);
    if (lease.waiting.task->is_wanted()) {
        queue_.put_back(lease.waiting);
    } else {
        forget(lease.waiting);
        category.latency.add(wall_clock() - lease.waiting.since);
    }
    wake();
}

bool Dispatcher::has(const JobSource& source, const TaskInfo& task) const {
    const std::scoped_lock lock(mutex_);
    const auto names = known_.find(&source);
    return names != known_.end() && names->second.contains(task.name());
}

bool Dispatcher::has_tasks_of(const JobSource& source) const {
    const std::scoped_lock lock(mutex_);
    const auto names = known_.find(&source);
    return names != known_.end() && !names->second.empty();
}

QueueReport Dispatcher::report() const {
    const std::scoped_lock lock(mutex_);
    QueueReport report{.running = leases_.size(), .workers = workers_.report(), .counters = counters_};
    std::set<std::string> languages{""};
    for (const WorkerReport& worker : report.workers) {
        for (const auto& [language, version] : worker.status.toolchains) {
            languages.insert(worker.present ? language : "");
        }
    }
    const Time now = wall_clock();
    const auto count = [&](const Waiting& waiting) {
        const TaskInfo& task = waiting.task->info;
        ++report.waiting[task.category];
        Millis& longest = report.longest_waits[task.category];
        longest = std::max(longest, now - waiting.since);
        if (!languages.contains(task.language)) {
            ++report.stranded[task.language];
        }
    };
    queue_.for_each(count);
    for (const auto& [source, blocked] : blocked_) {
        std::ranges::for_each(blocked, count);
    }
    return report;
}

}  // namespace judge::queue
