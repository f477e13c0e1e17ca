#include "judge/queue/worker_registry.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace judge::queue {

bool WorkerRegistry::is_present(const KnownWorker& worker) const {
    return !worker.report.status.leaving &&
           std::chrono::steady_clock::now() - worker.last_heartbeat < timeout_;
}

WorkerRegistry::Heartbeat WorkerRegistry::on_heartbeat(JobQueue& transport, const WorkerStatus& status) {
    std::unique_lock lock(mutex_);
    const auto [place, is_new] = workers_.try_emplace(status.id);
    KnownWorker& worker = place->second;
    if (worker.report.status.leaving) {
        return Heartbeat::ignored;
    }
    const bool has_changed =
        is_new || !is_present(worker) || status.leaving || status.trouble != worker.report.status.trouble;
    worker.pool = {.transport = &transport, .name = status.pool()};
    worker.last_heartbeat = std::chrono::steady_clock::now();
    worker.report.status = status;
    worker.report.heard = wall_clock();
    lock.unlock();
    if (has_changed) {
        spdlog::info("worker {} {}", status.name, status.leaving ? "leaves" : "is here " + status.trouble);
    }
    if (is_new && on_join_) {
        on_join_(status);
    }
    return has_changed ? Heartbeat::changes_capacity : Heartbeat::routine;
}

void WorkerRegistry::count_job(const std::string& worker_id) {
    const std::scoped_lock lock(mutex_);
    if (const auto worker = workers_.find(worker_id); worker != workers_.end()) {
        ++worker->second.report.jobs_done;
    }
}

void WorkerRegistry::forget_long_absent() {
    const std::scoped_lock lock(mutex_);
    std::erase_if(workers_, [now = std::chrono::steady_clock::now()](const auto& worker) {
        return now - worker.second.last_heartbeat > std::chrono::minutes(10);
    });
}

std::map<WorkerPool, PoolCapacity> WorkerRegistry::capacity() const {
    const std::scoped_lock lock(mutex_);
    std::map<WorkerPool, PoolCapacity> pools;
    for (const auto& [id, worker] : workers_) {
        if (const WorkerStatus& status = worker.report.status; is_present(worker) && status.trouble.empty()) {
            PoolCapacity& pool = pools[worker.pool];
            if (pool.slots == 0) {
                pool.toolchains = status.toolchains;
            }
            pool.slots += status.slots;
        }
    }
    return pools;
}

std::optional<WorkerRegistry::Identity> WorkerRegistry::find(const std::string& worker_id) const {
    const std::scoped_lock lock(mutex_);
    const auto found = workers_.find(worker_id);
    if (found == workers_.end()) {
        return std::nullopt;
    }
    const WorkerStatus& status = found->second.report.status;
    return Identity{.name = status.name, .has_left = status.leaving};
}

std::vector<WorkerReport> WorkerRegistry::report() const {
    const std::scoped_lock lock(mutex_);
    std::vector<WorkerReport> reports;
    for (const auto& [id, worker] : workers_) {
        reports.push_back(worker.report);
        reports.back().present = is_present(worker);
    }
    std::ranges::sort(reports, {},
                      [](const WorkerReport& it) { return std::pair(!it.present, it.status.name); });
    return reports;
}

}  // namespace judge::queue
