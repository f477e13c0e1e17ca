#include "judge/queue/dispatcher.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/codecs/crypto.hpp"
#include "judge/contest/rules/judging.hpp"

namespace judge::contest {
namespace {

std::chrono::steady_clock::time_point this_moment() {
    return std::chrono::steady_clock::now();
}

std::string kind_label(const Job& job) {
    if (job.kind == JobKind::judge) {
        return job.rejudge == 0 ? "submission" : "rejudge";
    }
    return std::string(name_of(job.kind));
}

std::string job_label(const Job& job) {
    return fmt::format("{} {}", kind_label(job),
                       job.number != 0 ? std::to_string(job.number) : job.subject.substr(0, 12));
}

bool is_new_submission(const Job& job) {
    return job.kind == JobKind::judge && job.rejudge == 0;
}

}  // namespace

Dispatcher::Dispatcher(Contest& contest)
    : contest_(contest),
      lease_timeout_(contest.read({}, [](const View& view) { return view.state.settings.worker_silence; })),
      run_id_(random_token(8)) {
    listening_ = contest_.listen([this](const News& news) {
        const std::scoped_lock lock(mutex_);
        for (const Job& job : news.jobs) {
            add(job);
        }
        if (std::ranges::count(news.feed_events, Topic::problems, &FeedEvent::topic) > 0) {
            for (Waiting& waiting : std::exchange(held_, {})) {
                queue_.put_back(std::move(waiting));
            }
        }
        has_news_ = true;
        wake_.notify_one();
    });
    const std::scoped_lock lock(mutex_);
    for (const Job& job : contest_.read({}, [](const View& view) { return open_jobs(view.state); })) {
        add(job);
    }
}

void Dispatcher::add(const Job& job) {
    if (known_.insert(job).second) {
        queue_.add(job, contest_.now());
    }
}

std::jthread Dispatcher::start() {
    return std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Dispatcher::run(const std::stop_token& stop) {
    constexpr Millis poll_interval{200};
    while (!stop.stop_requested()) {
        for (const JobResult& lapse : lapsed_leases()) {
            accept(lapse);
        }
        std::set<JobQueue*> unreachable;
        for (const auto& [pool, ticket] : choose_offers()) {
            if (unreachable.contains(pool.first) || !pool.first->offer(pool.second, ticket)) {
                unreachable.insert(pool.first);
                const std::scoped_lock lock(mutex_);
                take_back(ticket.attempt);
            }
        }
        std::unique_lock lock(mutex_);
        wake_.wait_for(lock, stop, poll_interval, [&] { return has_news_ && unreachable.empty(); });
        has_news_ = false;
    }
}

Number Dispatcher::try_on_samples(const Viewer& viewer, SubmissionRequest entry) {
    contest_.read(viewer, [&](const View& view) { entry.team_id = validate_submission(view, entry); });
    if (entry.language == outputs_language) {
        throw RequestError(ErrorKind::invalid, "there is no program to try in this problem",
                           "Submit your outputs.");
    }
    const std::scoped_lock lock(mutex_);
    const Job job = sample_runs_.add(std::move(entry));
    add(job);
    has_news_ = true;
    wake_.notify_one();
    return job.number;
}

std::optional<std::string> Dispatcher::source(const std::string& hash) const {
    const std::optional<std::string> submitted = contest_.store().source(hash);
    return submitted ? submitted : sample_runs_.source(hash);
}

bool Dispatcher::is_present(const KnownWorker& worker) const {
    return !worker.report.status.leaving && this_moment() - worker.heard < lease_timeout_;
}

// Each is a result, so that a lapse is counted as any other failure is.
std::vector<JobResult> Dispatcher::lapsed_leases() {
    const std::scoped_lock lock(mutex_);
    // While the server itself was stopped, it could hear nobody.
    if (const auto gap = this_moment() - std::exchange(last_poll_, this_moment()); gap > lease_timeout_ / 2) {
        for (auto& [attempt, lease] : leases_) {
            lease.renewed = std::min(last_poll_, lease.renewed + gap);
        }
    }
    std::erase_if(workers_, [](const auto& worker) {
        return this_moment() - worker.second.heard > std::chrono::minutes(10);
    });
    std::vector<JobResult> lapses;
    for (const auto& [attempt, lease] : leases_) {
        const auto worker = workers_.find(lease.worker_id);
        const bool has_left = worker != workers_.end() && worker->second.report.status.leaving;
        if (!lease.closing && (has_left || this_moment() - lease.renewed > lease_timeout_)) {
            const bool is_lost = worker != workers_.end() && !has_left &&
                                 lease.pool.first->was_reachable_for(2 * lease_timeout_);
            lapses.push_back({.attempt = attempt,
                              .worker = worker != workers_.end() ? worker->second.report.status.name : "",
                              .failure = "its worker fell silent",
                              .handed_back = !is_lost});
        }
    }
    return lapses;
}

std::vector<Dispatcher::Offer> Dispatcher::choose_offers() {
    const std::scoped_lock lock(mutex_);
    std::map<Pool, std::pair<const KnownWorker*, std::ptrdiff_t>> pools;
    for (const auto& [id, worker] : workers_) {
        if (is_present(worker) && worker.report.status.trouble.empty()) {
            pools[worker.pool].first = &worker;
            pools[worker.pool].second += static_cast<std::ptrdiff_t>(worker.report.status.slots);
        }
    }
    for (const auto& [attempt, lease] : leases_) {
        --pools[lease.pool].second;
    }
    std::vector<Offer> offers;
    contest_.read({}, [&](const View& view) {
        for (auto& [pool, room] : pools) {
            for (std::optional<Offer> offer; room.second-- > 0 && (offer = next_offer(*room.first, view));) {
                offers.push_back(std::move(*offer));
            }
        }
    });
    return offers;
}

std::optional<Dispatcher::Offer> Dispatcher::next_offer(const KnownWorker& worker, const View& view) {
    // One check at a time leaves the other slots to the teams. A pause holds only their programs.
    const bool is_checking = std::ranges::any_of(
        leases_, [](const auto& lease) { return lease.second.waiting.urgency == Urgency::check; });
    const auto is_due = [&](Urgency urgency) {
        return urgency == Urgency::check ? !is_checking
                                         : urgency == Urgency::preparation || !view.state.settings.paused;
    };
    while (std::optional<Waiting> waiting = queue_.take(worker.report.status.toolchains, is_due)) {
        const ContestProblem* problem = nullptr;
        std::optional<Ticket> ticket = ticket_for(view, waiting->job, problem);
        if (!ticket) {
            known_.erase(waiting->job);
        } else if (problem != nullptr && waiting->job.kind != JobKind::prepare &&
                   !is_judgeable(view.state, *problem)) {
            held_.push_back(std::move(*waiting));
        } else {
            ticket->attempt = fmt::format("{}-{}", run_id_, ++attempts_);
            if (is_new_submission(waiting->job)) {
                counters_.waiting_time.add(view.now - waiting->since);
            }
            leases_.emplace(ticket->attempt, Lease{.waiting = std::move(*waiting),
                                                   .pool = worker.pool,
                                                   .revision = problem != nullptr ? problem->revision() : "",
                                                   .renewed = this_moment(),
                                                   .started = view.now});
            return Offer{.pool = worker.pool, .ticket = std::move(*ticket)};
        }
    }
    return std::nullopt;
}

std::optional<Ticket> Dispatcher::ticket_for(const View& view, const Job& job,
                                             const ContestProblem*& problem) const {
    const ContestState& state = view.state;
    Ticket ticket{.kind = job.kind, .language = job.language};
    if (job.kind == JobKind::sample_run) {
        const SampleRun sample_run = sample_runs_.latest(job.team_id).value_or(SampleRun());
        problem = state.problems.find(sample_run.entry.problem_id);
        ticket.source_hash = sample_run.source_hash;
        ticket.entry_point = sample_run.entry.entry_point;
    } else if (!is_wanted(state, job)) {
        return std::nullopt;
    } else {
        problem = problem_of(state, job);
    }
    if (job.kind == JobKind::judge) {
        const Submission& submission = state.submissions.at(job.number);
        ticket.source_hash = submission.source_hash;
        ticket.entry_point = submission.entry_point;
    }
    if (problem != nullptr) {
        ticket.problem_id = problem->id;
        ticket.package_hash = problem->package.hash;
        ticket.time_limit = time_limit_of(state, *problem);
    }
    return ticket;
}

void Dispatcher::take_back(const std::string& attempt) {
    if (const auto lease = leases_.find(attempt); lease != leases_.end() && !lease->second.closing) {
        queue_.put_back(std::move(lease->second.waiting));
        leases_.erase(lease);
    }
}

void Dispatcher::on_heartbeat(JobQueue& queue, const WorkerStatus& status) {
    std::unique_lock lock(mutex_);
    const auto [place, is_new] = workers_.try_emplace(status.id);
    KnownWorker& worker = place->second;
    if (worker.report.status.leaving) {
        return;
    }
    if (is_new || !is_present(worker) || status.leaving || status.trouble != worker.report.status.trouble) {
        spdlog::info("worker {} {}", status.name, status.leaving ? "leaves" : "is here " + status.trouble);
        has_news_ = true;
        wake_.notify_one();
    }
    worker.pool = {&queue, status.pool()};
    worker.heard = this_moment();
    worker.report.status = status;
    worker.report.heard = contest_.now();
    for (const std::string& attempt : status.attempts) {
        if (const auto lease = leases_.find(attempt); lease != leases_.end()) {
            lease->second.renewed = worker.heard;
            lease->second.worker_id = status.id;
        }
    }
    lock.unlock();
    if (is_new) {
        try {
            contest_.write(the_server(),
                           [&](Transaction& transaction) { offer_languages(transaction, status.languages); });
        } catch (const std::exception& error) {
            spdlog::error("cannot offer the languages of {}: {}", status.name, error.what());
        }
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
        spdlog::warn("{} failed on {}: {}", job_label(lease.waiting.job), result.worker, result.failure);
    }
    if (result.handed_back || (!result.failure.empty() && ++lease.waiting.failures < most_failures)) {
        take_back(result.attempt);
        has_news_ = true;
        wake_.notify_one();
        return true;
    }
    lease.closing = true;
    const Lease closing = lease;
    lock.unlock();
    try {
        store(closing, result);
    } catch (const std::exception& error) {
        spdlog::error("cannot store the result of {}: {}", job_label(closing.waiting.job), error.what());
        lock.lock();
        lease.closing = false;
        return false;
    }
    close(closing, result);
    return true;
}

void Dispatcher::store(const Lease& lease, const JobResult& result) {
    const Job& job = lease.waiting.job;
    if (job.kind == JobKind::sample_run) {
        sample_runs_.finish(job, result);
    } else {
        contest_.write(the_server(), [&](Transaction& transaction) {
            record_result(transaction, job, lease.revision, lease.started, result);
        });
    }
}

void Dispatcher::close(const Lease& lease, const JobResult& result) {
    const Job& job = lease.waiting.job;
    {
        const std::scoped_lock lock(mutex_);
        leases_.erase(result.attempt);
        ++counters_.results;
        counters_.judge_errors += job.kind == JobKind::judge && !result.failure.empty() ? 1U : 0U;
        if (const auto worker = workers_.find(lease.worker_id); worker != workers_.end()) {
            ++worker->second.report.jobs_done;
        }
        // It is still wanted if its problem was replaced meanwhile.
        if (job.kind != JobKind::sample_run &&
            contest_.read({}, [&](const View& view) { return is_wanted(view.state, job); })) {
            queue_.put_back(lease.waiting);
        } else if (known_.erase(job); is_new_submission(job)) {
            counters_.verdict_latency.add(contest_.now() - lease.waiting.since);
        }
        has_news_ = true;
        wake_.notify_one();
    }
    spdlog::info("{} is done, by {}", job_label(job), result.worker);
    if (job.kind == JobKind::sample_run) {
        on_sample_run_done_(job.team_id);
    }
}

bool Dispatcher::has(const Job& job) const {
    const std::scoped_lock lock(mutex_);
    return known_.contains(job);
}

QueueReport Dispatcher::report() const {
    const std::scoped_lock lock(mutex_);
    QueueReport report{.running = leases_.size(), .counters = counters_};
    std::set<std::string> languages;
    for (const auto& [id, worker] : workers_) {
        report.workers.push_back(worker.report);
        report.workers.back().present = is_present(worker);
        for (const auto& [language, version] : worker.report.status.toolchains) {
            languages.insert(is_present(worker) ? language : "");
        }
    }
    std::ranges::sort(report.workers, {},
                      [](const WorkerReport& it) { return std::pair(!it.present, it.status.name); });
    const Time now = contest_.now();
    const auto count = [&](const Waiting& waiting) {
        ++report.waiting[kind_label(waiting.job)];
        if (is_new_submission(waiting.job)) {
            report.longest_wait = std::max(report.longest_wait, now - waiting.since);
        }
        if (!waiting.job.language.empty() && !languages.contains(waiting.job.language)) {
            ++report.stranded[waiting.job.language];
        }
    };
    queue_.for_each(count);
    std::ranges::for_each(held_, count);
    return report;
}

}  // namespace judge::contest
