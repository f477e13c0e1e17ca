#include "judge/service/slots.hpp"

#include <unistd.h>

#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/codecs/crypto.hpp"
#include "judge/cli/machine.hpp"
#include "judge/service/daemon.hpp"
#include "judge/worker/worker.hpp"

namespace judge::service {

// One cache with its sandbox. It stands between the worker and the link, and stops at the first sign that
// files of theirs are gone, since a program that lost its own could get any verdict.
class Slots::Generation final : queue::WorkerLink {
public:
    Generation(const cli::Invocation& invocation, std::size_t count)
        : stop_with_(invocation.stop, [this] { stop_.request_stop(); }),
          machine_({.console = invocation.console, .stop = stop_.get_token(), .jobs = count}),
          context_(machine_.pool, machine_.cache, quiet_, stop_.get_token()),
          sandbox_folders_(sorted_entries(machine_.cache.scratch())) {
        if (const std::string passable = machine_.pool.passable_scratch(); !passable.empty()) {
            sandbox_folders_.emplace_back(passable);
        }
    }

    std::size_t count() const { return machine_.pool.slots(); }

    void judge(queue::WorkerLink& link, const worker::ServerFiles& server, const std::string& name,
               const std::function<void()>& on_start) {
        link_ = &link;
        const worker::Worker worker(context_, *this, server, name);
        on_start();
        while (rest(stop_.get_token(), Millis(250))) {
            stop_if_damaged();
        }
    }

    void stop_if_damaged() {
        const auto is_there = [](const fs::path& folder) { return ::access(folder.c_str(), F_OK) == 0; };
        if (!(machine_.cache.is_intact() && std::ranges::all_of(sandbox_folders_, is_there)) &&
            stop_.request_stop()) {
            spdlog::warn("files of the cache in {} were deleted; making them again",
                         machine_.cache.root().native());
        }
    }

    bool has_stopped() const { return stop_.stop_requested(); }

private:
    std::optional<queue::Ticket> take(const std::string& pool, const std::stop_token& stop) override {
        return link_->take(pool, stop);
    }
    void announce(const queue::WorkerStatus& status) override { link_->announce(status); }
    bool deliver(const queue::JobResult& result) override {
        stop_if_damaged();
        return !has_stopped() && link_->deliver(result);
    }

    std::stop_source stop_;
    std::stop_callback<std::function<void()>> stop_with_;
    Progress quiet_;
    cli::Machine machine_;
    grading::JudgeContext context_;
    std::vector<fs::path> sandbox_folders_;
    queue::WorkerLink* link_ = nullptr;
};

Slots::Slots(const cli::Invocation& invocation, std::size_t count)
    : invocation_(invocation), generation_(std::make_unique<Generation>(invocation, count)) {}

Slots::~Slots() = default;

std::size_t Slots::count() const {
    return generation_->count();
}

void Slots::judge(queue::WorkerLink& link, const worker::ServerFiles& server, const std::string& name) {
    // It tells the jury why, for as long as no worker can be made.
    queue::WorkerStatus failing{.name = name};
    const auto end_failure = [&] {
        if (!failing.trouble.empty()) {
            failing.leaving = true;
            link.announce(std::exchange(failing, {.name = name}));
        }
    };
    for (bool is_first = true; !invocation_.stop.stop_requested(); is_first = false) {
        try {
            if (!is_first) {
                generation_ = std::make_unique<Generation>(invocation_, count());
            }
            generation_->judge(link, server, name, end_failure);
        } catch (const std::exception& error) {
            generation_->stop_if_damaged();
            if (is_first && !generation_->has_stopped()) {
                throw;
            }
            if (failing.trouble.empty()) {
                failing.id = random_token(8);
                spdlog::error("taking no jobs for now: {}", cause_and_remedy(error));
            }
            failing.trouble = cause_and_remedy(error);
            link.announce(failing);
            rest(invocation_.stop, std::chrono::seconds(1));
        }
    }
}

}  // namespace judge::service
