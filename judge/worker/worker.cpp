#include "judge/worker/worker.hpp"

#include <spdlog/spdlog.h>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/probes.hpp"

namespace judge::worker {
namespace {

constexpr Millis heartbeat_interval{500};
// A longer gap between heartbeats means that the process or its machine was stopped.
constexpr Millis longest_heartbeat_gap{1500};

bool depends_on_clock(const queue::JobResult& result) {
    const auto ask = [](const auto& done) {
        if constexpr (requires { done.report.depends_on_clock(); }) {
            return done.report.depends_on_clock();
        } else {
            return false;
        }
    };
    return result.outcome && std::visit(ask, *result.outcome);
}

}  // namespace

std::vector<SubmissionLanguage> installed_languages() {
    std::vector<SubmissionLanguage> installed;
    for (const toolchain::Language& language : toolchain::languages()) {
        if (!language.only_for_packages && toolchain::find_tool(language.compiler)) {
            installed.push_back({.id = language.id, .code = language.code, .name = language.name});
            for (const std::string& extension : language.extensions) {
                // Clients ignore the case, and would take "a.c" for the ".C" of C++.
                if (lower_case(extension) == extension) {
                    installed.back().extensions.push_back(extension.substr(1));
                }
            }
        }
    }
    return installed;
}

Worker::Worker(grading::JudgeContext& context, queue::WorkerLink& link, ServerFiles server, std::string name)
    : context_(context),
      link_(link),
      packages_(context, std::move(server)),
      status_{.id = random_token(8),
              .name = std::move(name),
              .slots = context.runner.slots(),
              .isolation = context.runner.isolation()} {
    examine_machine();
    last_heartbeat_ = std::chrono::steady_clock::now();
    threads_.emplace_back([this] { send_heartbeats(); });
    for (std::size_t slot = 0; slot < status_.slots; ++slot) {
        threads_.emplace_back([this] { serve(); });
    }
}

Worker::~Worker() {
    threads_.clear();
    status_.leaving = true;
    announce();
}

void Worker::examine_machine() {
    status_.probe_time = std::chrono::ceil<Millis>(grading::time_fixed_work(context_));
    for (const SubmissionLanguage& language : installed_languages()) {
        try {
            status_.toolchains[language.id] =
                context_.compiler.installation(toolchain::language_named(language.id)).version;
            status_.languages.push_back(language);
        } catch (const JudgeError& error) {
            status_.toolchains.erase(language.id);
            spdlog::warn("not judging {}: {}", language.id, error.what());
        }
    }
}

bool Worker::sleep_for(Millis span) {
    std::unique_lock lock(mutex_);
    never_notified_.wait_for(lock, context_.stop, span, [] { return false; });
    return !context_.stop.stop_requested();
}

void Worker::announce() {
    std::unique_lock lock(mutex_);
    const queue::WorkerStatus status = status_;
    lock.unlock();
    link_.announce(status);
}

bool Worker::was_stalled_since(Moment start) {
    const std::scoped_lock lock(mutex_);
    const Moment now = std::chrono::steady_clock::now();
    last_stall_ = now - last_heartbeat_ > longest_heartbeat_gap ? now : last_stall_;
    last_heartbeat_ = now;
    return last_stall_ > start;
}

void Worker::send_heartbeats() {
    do {
        was_stalled_since({});
        announce();
    } while (sleep_for(heartbeat_interval));
}

std::string Worker::trouble() {
    try {
        if (!context_.cache.keep_room()) {
            return "the disk of its cache is full";
        }
        grading::time_fixed_work(context_);
        return "";
    } catch (const std::exception& error) {
        return cause_and_remedy(error);
    }
}

// Whether the job failed for want of room, and there is more now.
bool Worker::make_room_after(const Attempt& failed) {
    try {
        if (failed.result.failure.empty() || (!failed.disk_was_full && context_.cache.keep_room())) {
            return false;
        }
        packages_.forget_all();
        return context_.cache.evict_unused();
    } catch (const std::system_error& error) {
        spdlog::warn("cannot make room in the cache: {}", error.what());
        return false;
    }
}

queue::JobResult Worker::attempt(const queue::Ticket& ticket) {
    const Moment start = std::chrono::steady_clock::now();
    const Attempt first = perform(context_, packages_, ticket);
    queue::JobResult result =
        make_room_after(first) ? perform(context_, packages_, ticket).result : first.result;
    result.worker = status_.name;
    // The wall clock ran on meanwhile, and may have cost a program its verdict.
    const bool may_be_unfair =
        was_stalled_since(start) && (!result.failure.empty() || depends_on_clock(result));
    std::string fault;
    if (!result.failure.empty()) {
        fault = result.handed_back ? result.failure : trouble();
    }
    result.handed_back = may_be_unfair || !fault.empty();
    if (!fault.empty()) {
        spdlog::error("taking no jobs for now: {}", fault);
        const std::scoped_lock lock(mutex_);
        status_.trouble = fault;
    }
    return result;
}

void Worker::recover() {
    for (std::unique_lock lock(mutex_); !status_.trouble.empty();) {
        lock.unlock();
        const std::string fault = sleep_for(std::chrono::seconds(2)) ? trouble() : "";
        lock.lock();
        status_.trouble = fault;
    }
}

void Worker::serve() {
    const std::string pool = status_.pool();
    try {
        while (!context_.stop.stop_requested()) {
            recover();
            const std::optional<queue::Ticket> ticket = link_.take(pool, context_.stop);
            if (!ticket) {
                continue;
            }
            std::unique_lock lock(mutex_);
            status_.attempts.push_back(ticket->attempt);
            lock.unlock();
            announce();
            const queue::JobResult result = attempt(*ticket);
            if (result.handed_back) {
                announce();
            }
            while (!context_.stop.stop_requested() && !link_.deliver(result)) {
                sleep_for(Millis(250));
            }
            lock.lock();
            std::erase(status_.attempts, ticket->attempt);
        }
    } catch (const Cancelled&) {
        spdlog::debug("a job was left unfinished");
    }
}

}  // namespace judge::worker
