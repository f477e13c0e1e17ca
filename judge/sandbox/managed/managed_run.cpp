// A manager and its processes talk straight through FIFOs. One learns of another's end only after the judge
// has noted it, so which of them failed first follows from what happened, and not from who got the core.
#include "judge/sandbox/managed/managed_run.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <deque>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/interactive/interactive_side.hpp"
#include "judge/sandbox/managed/fifo.hpp"

namespace judge::sandbox {
namespace {

// When all have slept for this long, one of them may have closed a FIFO to say that it has finished.
constexpr Seconds stillness_before_release{0.2};
// How many times its wall limits the run may take before we blame the machine.
constexpr int managed_patience = 20;

struct FifoPair {
    Fifo to_manager;
    Fifo from_manager;
};

class ManagedRun {
public:
    ManagedRun(const ManagedRequest& request, Slot& manager_slot, std::span<Slot* const> process_slots,
               ManagedResult& result)
        : request_(request), result_(result) {
        const fs::path folder = request.manager.directory;
        for (std::size_t index = 0; index < request.processes.size(); ++index) {
            fifos_.push_back({.to_manager = Fifo(folder / fifo_name(index, true)),
                              .from_manager = Fifo(folder / fifo_name(index, false))});
            start_process(index, *process_slots[index]);
        }
        sides_.emplace_back(manager_slot, request.manager, request.manager.input, result.manager.output.get(),
                            result.manager);
    }

    void hold(const std::stop_token& stop) {
        while (std::ranges::any_of(sides_, &InteractiveSide::is_running)) {
            take_next_events(stop);
            mind_wall_limits();
            if (has_failure()) {
                for (InteractiveSide& side : sides_) {
                    side.halt(std::nullopt);
                }
                return;
            }
            mind_fifos();
        }
    }

private:
    InteractiveSide& manager() { return sides_.back(); }

    void start_process(std::size_t index, Slot& slot) {
        const RunRequest& process = request_.processes[index];
        RunResult& result = result_.processes[index];
        if (!request_.processes_open_fifos) {
            sides_.emplace_back(slot, process, fifos_[index].from_manager.open_end(O_RDONLY).get(),
                                fifos_[index].to_manager.open_end(O_WRONLY).get(), result);
            return;
        }
        for (const std::string& name : {fifo_name(index, true), fifo_name(index, false)}) {
            fs::create_hard_link(fs::path(request_.manager.directory) / name,
                                 fs::path(process.directory) / name);
        }
        sides_.emplace_back(slot, process, memory_file().get(), result.output.get(), result);
    }

    // Pulses keep coming, so this never waits for long.
    void take_next_events(const std::stop_token& stop) {
        std::vector<pollfd> events;
        events.reserve(sides_.size());
        for (const InteractiveSide& side : sides_) {
            events.push_back({.fd = side.readable(), .events = POLLIN, .revents = 0});
        }
        checked(retry_interrupted([&] { return ::poll(events.data(), events.size(), -1); }),
                "wait for the sandbox");
        for (std::size_t index = 0; index < events.size(); ++index) {
            if (events[index].revents != 0) {
                sides_[index].receive();
            }
        }
        if (stop.stop_requested()) {
            throw Cancelled{};
        }
        const Seconds allowed =
            request_.manager.limits.wall_time +
            request_.processes.front().limits.wall_time * static_cast<double>(fifos_.size());
        if (std::chrono::steady_clock::now() - start_ > managed_patience * allowed) {
            throw JudgeError({.code = "machine-too-busy",
                              .message = "the machine is too busy to run the program",
                              .hint = "Try again when it is quieter, or use fewer --jobs."});
        }
    }

    TimeSpent spent_by_all() const {
        TimeSpent all{.is_asleep = true};
        for (const InteractiveSide& side : sides_) {
            all.cpu_time += side.pulse().cpu_time;
            all.ready += side.pulse().ready;
            all.is_asleep = all.is_asleep && side.pulse().is_asleep;
        }
        return all;
    }

    // Nobody pays for the time in which the others computed or waited for a core.
    static bool waited_too_long(const Pulse& own, const TimeSpent& all, const RunLimits& limits) {
        return (all.is_asleep && own.charged() - (all.ready - own.ready) > limits.wall_time) ||
               own.offered - (all.cpu_time - own.cpu_time) > most_offered(limits);
    }

    void mind_wall_limits() {
        const TimeSpent all = spent_by_all();
        bool any_runs = false;
        for (std::size_t index = 0; index < fifos_.size(); ++index) {
            InteractiveSide& process = sides_[index];
            any_runs = any_runs || process.is_running();
            if (process.is_running() &&
                waited_too_long(process.pulse(), all, request_.processes[index].limits)) {
                process.halt(Limit::wall_time);
            }
        }
        if (!any_runs && manager().is_running() &&
            waited_too_long(manager().pulse(), all, request_.manager.limits)) {
            manager().halt(Limit::wall_time);
        }
    }

    bool has_failure() {
        if (!manager().is_running() && !result_.manager.succeeded()) {
            return true;
        }
        for (std::size_t index = 0; index < fifos_.size(); ++index) {
            if (!sides_[index].is_running() && !result_.processes[index].succeeded()) {
                result_.failed_process = index;
                return true;
            }
        }
        return false;
    }

    void mind_fifos() {
        const TimeSpent all = spent_by_all();
        const auto now = std::chrono::steady_clock::now();
        if (!all.is_asleep || all.cpu_time != cpu_time_when_still_) {
            still_since_ = now;
            cpu_time_when_still_ = all.cpu_time;
        }
        const bool is_still = now - still_since_ > stillness_before_release;
        for (std::size_t index = 0; index < fifos_.size(); ++index) {
            const bool one_has_ended = !manager().is_running() || !sides_[index].is_running();
            for (Fifo* fifo : {&fifos_[index].to_manager, &fifos_[index].from_manager}) {
                if (one_has_ended || is_still) {
                    fifo->release();
                    fifo->wake_late_reader();
                }
                if (one_has_ended) {
                    fifo->drain_if_stuck();
                }
            }
        }
    }

    const ManagedRequest& request_;
    ManagedResult& result_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::steady_clock::time_point still_since_ = start_;
    Seconds cpu_time_when_still_{};
    std::vector<FifoPair> fifos_;
    std::deque<InteractiveSide> sides_;  // the processes, and then the manager
};

}  // namespace

void run_with_manager(const ManagedRequest& request, Slot& manager_slot, std::span<Slot* const> process_slots,
                      ManagedResult& result, const std::stop_token& stop) {
    ManagedRun(request, manager_slot, process_slots, result).hold(stop);
}

}  // namespace judge::sandbox
