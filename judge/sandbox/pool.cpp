#include "judge/sandbox/pool.hpp"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "judge/base/files/system_call.hpp"
#include "judge/base/text/text.hpp"
#include "judge/sandbox/attached/attached_run.hpp"
#include "judge/sandbox/host/own_cgroup.hpp"
#include "judge/sandbox/interactive/interactive_run.hpp"
#include "judge/sandbox/managed/managed_run.hpp"
#include "judge/sandbox/slot.hpp"

namespace judge::sandbox {
namespace {

// A container sees its own cgroup at the top. Both versions give a quota and a period, in microseconds.
std::optional<std::size_t> container_core_quota() {
    std::string text;
    for (const char* file : {"cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"}) {
        if (const Descriptor control =
                try_open_at(AT_FDCWD, std::string("/sys/fs/cgroup/") + file, O_RDONLY)) {
            text += read_up_to(control.get(), kibibytes(1));
        }
    }
    char* rest = nullptr;
    const long quota = std::strtol(text.c_str(), &rest, 10);
    const long period = std::strtol(rest, nullptr, 10);
    if (quota <= 0 || period <= 0) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(std::max(1L, quota / period));
}

// The one with the fewest of our dialogues. Among those the scheduler's choice for this thread comes first,
// so that several judges on one machine do not all pick the same.
std::size_t least_used_core(const std::multiset<std::size_t>& used) {
    auto best = static_cast<std::size_t>(std::max(0, ::sched_getcpu()));
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        for (std::size_t core = 0; core < CPU_SETSIZE; ++core) {
            if (CPU_ISSET(core, &allowed) && used.count(core) < used.count(best)) {
                best = core;
            }
        }
    }
    return best;
}

}  // namespace

class Pool::Loan {
public:
    Loan(Pool& pool, const std::stop_token& stop) : pool_(pool) {
        std::unique_lock lock(pool.mutex_);
        pool.slot_returned_.wait(lock, stop, [&] { return !pool.idle_.empty(); });
        if (stop.stop_requested()) {
            throw Cancelled{};
        }
        helpers = std::move(pool.idle_.back());
        pool.idle_.pop_back();
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    ~Loan() {
        const std::scoped_lock lock(pool_.mutex_);
        pool_.idle_.push_back(std::move(helpers));
        if (core_) {
            pool_.interactive_cores_.erase(pool_.interactive_cores_.find(*core_));
        }
        pool_.slot_returned_.notify_all();
    }

    std::size_t take_core() {
        const std::scoped_lock lock(pool_.mutex_);
        return core_.emplace(*pool_.interactive_cores_.insert(least_used_core(pool_.interactive_cores_)));
    }

    Helpers helpers;

private:
    Pool& pool_;
    std::optional<std::size_t> core_;
};

Pool::Pool(PoolOptions options)
    : options_(std::move(options)),
      cgroup_(options_.wanted.cgroups ? OwnCgroup::shared() : nullptr),
      mount_point_(options_.scratch, "root-"),
      idle_(options_.slots) {
    idle_.back().first = start_slot();
    layers_ = idle_.back().first->layers();
    if (layers_.cgroup == CgroupVersion::none && layers_.why_no_cgroup.empty()) {
        layers_.why_no_cgroup = cgroup_ ? cgroup_->problem() : "turned off by JUDGE_DISABLE";
    }
}

Pool::~Pool() = default;

// Others may pass through it too, but cannot list it to learn the random names within.
std::string Pool::passable_scratch() {
    if (!layers_.switches_user || layers_.namespaces) {
        return {};
    }
    const std::scoped_lock lock(mutex_);
    if (!passable_scratch_) {
        fs::permissions(passable_scratch_.emplace("/tmp", "judge-runs-").path(),
                        fs::perms::owner_all | fs::perms::group_exec | fs::perms::others_exec);
    }
    return passable_scratch_->path();
}

std::unique_ptr<Slot> Pool::start_slot() const {
    Setup setup{.wanted = options_.wanted, .mount_point = mount_point_.path(), .cgroup_path = {}};
    if (cgroup_) {
        setup.cgroup = cgroup_->place().version;
        setup.cgroup_path =
            cgroup_->place().directory / fmt::format("judge-{}-{:08x}", ::getpid(), std::random_device()());
    }
    return std::make_unique<Slot>(options_.helper, std::move(setup));
}

Slot& Pool::ready(std::unique_ptr<Slot>& slot) const {
    if (!slot || !slot->is_alive()) {
        slot.reset();
        slot = start_slot();
    }
    if (names_of(slot->layers()) != isolation()) {
        slot.reset();
        throw JudgeError({.code = "sandbox-changed",
                          .message = "a new sandbox helper got other isolation layers than the first",
                          .hint = "Run `judge doctor`, or use fewer --jobs."});
    }
    return *slot;
}

Descriptor Pool::capture_file(Bytes limit) const {
    if (limit <= mebibytes(16)) {
        return memory_file();
    }
    std::string name = options_.scratch / "output-XXXXXX";
    Descriptor file(checked(::mkostemp(name.data(), O_CLOEXEC), "make a file for a program's output"));
    ::unlink(name.c_str());
    return file;
}

RunResult Pool::run(const RunRequest& request, const std::stop_token& stop) {
    RunResult result;
    result.output = capture_file(request.limits.output);
    result.errors = capture_file(request.limits.output);
    Reply reply;
    {
        Loan loan(*this, stop);
        reply = ready(loan.helpers.first).run(request, result.output.get(), result.errors.get(), stop);
    }
    static_cast<Outcome&>(result) = reply.outcome;
    if (reply.output_was_likely) {
        result.output = Descriptor(
            checked(::fcntl(request.likely_output, F_DUPFD_CLOEXEC, 0), "keep a program's output"));
    }
    seek_to_start(result.output.get());
    seek_to_start(result.errors.get());
    spdlog::debug("ran {}: exit code {}, signal {}, {:.4f} s, {} bytes", request.command.front(),
                  result.exit_code.value_or(-1), result.signal.value_or(0), result.cpu_time.count(),
                  result.peak_memory.count);
    return result;
}

InteractiveResult Pool::run_interactive(const InteractiveRequest& request, const std::stop_token& stop) {
    InteractiveResult result;
    result.program.output = memory_file();
    result.program.errors = capture_file(request.program.limits.output);
    result.partner.output = memory_file();
    result.partner.errors = capture_file(request.partner.limits.output);
    Loan loan(*this, stop);
    InteractiveRequest pinned = request;
    // Waking a program on another core costs several times as much as the rest of a round trip.
    pinned.program.interactive_core = pinned.partner.interactive_core = loan.take_core();
    run_interactively(pinned, ready(loan.helpers.first), ready(loan.helpers.second), result, stop);
    for (const RunResult* side : {&result.program, &result.partner}) {
        seek_to_start(side->output.get());
        seek_to_start(side->errors.get());
    }
    spdlog::debug("ran {} with {}: exit codes {} and {}, the partner ended {}",
                  request.program.command.front(), request.partner.command.front(),
                  result.program.exit_code.value_or(-1), result.partner.exit_code.value_or(-1),
                  result.partner_was_first ? "first" : "last");
    return result;
}

ManagedResult Pool::run_managed(const ManagedRequest& request, const std::stop_token& stop) {
    Loan loan(*this, stop);
    ManagedRequest pinned = request;
    ManagedResult result;
    const std::size_t core = loan.take_core();
    const auto prepare = [&](RunRequest& side, RunResult& files) {
        side.interactive_core = core;
        files.output = capture_file(side.limits.output);
        files.errors = capture_file(side.limits.output);
    };
    prepare(pinned.manager, result.manager);
    std::vector<std::unique_ptr<Slot>>& further = loan.helpers.further;
    further.resize(std::max(further.size(), request.processes.size()));
    std::vector<Slot*> slots;
    for (RunRequest& process : pinned.processes) {
        prepare(process, result.processes.emplace_back());
        slots.push_back(&ready(slots.empty() ? loan.helpers.first : further[slots.size() - 1]));
    }
    run_with_manager(pinned, ready(loan.helpers.second), slots, result, stop);
    seek_to_start(result.manager.output.get());
    return result;
}

Outcome Pool::run_attached(const RunRequest& request, const Attachment& attachment,
                           const std::stop_token& stop) {
    Loan loan(*this, stop);
    return sandbox::run_attached(ready(loan.helpers.first), request, attachment, stop);
}

std::size_t available_cores() {
    cpu_set_t allowed;
    const int count = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    const auto cores = static_cast<std::size_t>(count);
    return std::min(cores, container_core_quota().value_or(cores));
}

void require_hidden(const fs::path& path) {
    const fs::path real = fs::weakly_canonical(path);
    for (const std::string& readable : system_paths()) {
        std::error_code missing;
        const fs::path real_readable = fs::canonical(readable, missing);
        if (!missing && is_beneath(real, real_readable)) {
            throw InputError({.code = "exposed-path",
                              .message = fmt::format("submissions can read everything under {}", readable),
                              .hint = "Move it elsewhere, for instance under /srv or your home directory.",
                              .file = path});
        }
    }
}

}  // namespace judge::sandbox
