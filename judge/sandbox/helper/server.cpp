#include "judge/sandbox/helper/server.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/helper/confinement/landlock.hpp"
#include "judge/sandbox/helper/kernel_files.hpp"

namespace judge::sandbox {
namespace {

// Room for what the kernel holds on a program's behalf, and for growth between two checks.
constexpr Bytes cgroup_slack = mebibytes(64);
// For the next test. An idle helper keeps none, so that none is left if it is killed with its keeper.
constexpr int cgroup_kept_ms = 20;

}  // namespace

Server::Server(int socket, Descriptor lifeline, Setup setup, Layers layers)
    : socket_(socket), lifeline_(std::move(lifeline)), setup_(std::move(setup)), layers_(std::move(layers)) {
    checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
    // Programs inherit this: should the machine run out of memory, they go first.
    write_kernel_file(AT_FDCWD, "/proc/self/oom_score_adj", "1000");
    if (layers_.namespaces) {
        jail_.emplace(setup_.mount_point);
    }
    checked(::access("/proc/thread-self/children", R_OK), "list processes (CONFIG_PROC_CHILDREN)");
    find_landlock();
    if (layers_.landlock_abi == 0 && !layers_.namespaces) {
        throw std::runtime_error("there is neither Landlock (" + layers_.why_no_landlock +
                                 ") nor namespaces (" + layers_.why_no_namespaces +
                                 ") to confine their files");
    }
    find_cgroup();
}

void Server::find_landlock() {
    if (!setup_.wanted.landlock) {
        layers_.why_no_landlock = "turned off by JUDGE_DISABLE";
        return;
    }
    try {
        layers_.landlock_abi = std::min(landlock_abi(), setup_.wanted.newest_landlock_abi);
    } catch (const std::system_error& error) {
        layers_.why_no_landlock = error.what();
    }
}

void Server::find_cgroup() {
    layers_.cgroup = setup_.cgroup;
    try {
        try_confining();
    } catch (const std::system_error& error) {
        cgroup_.reset();
        layers_.cgroup = CgroupVersion::none;
        layers_.why_no_cgroup = error.what();
        try_confining();
    }
}

// Goes through every step of a run, with a program that does not exist.
void Server::try_confining() {
    try {
        run({.command = {"/usr/bin/judge/none"}, .directory = "/usr/bin"}, {});
    } catch (const std::system_error& error) {
        if (!std::string_view(error.what()).starts_with("cannot execute")) {
            throw;
        }
    }
}

const Server::View& Server::view_for(const RunRequest& request) {
    // The view holds its directory open, so that inode number cannot have been reused.
    struct stat status{};
    if (::stat(request.directory.c_str(), &status) != 0) {
        throw_errno("find " + request.directory);
    }
    // A rule for one process's memory map stays in the ruleset, so such a run gets a new one.
    if (view_ && !request.runtime.own_memory_map && view_->device == status.st_dev &&
        view_->inode == status.st_ino && view_->writable == request.writable &&
        view_->readable_paths == request.runtime.readable_paths) {
        return *view_;
    }
    view_.reset();
    cgroup_.reset();
    if (jail_) {
        jail_->show(request);
    }
    Descriptor directory = open_file(jail_ ? jail_->box() : request.directory, O_PATH | O_DIRECTORY);
    Descriptor ruleset = layers_.landlock_abi > 0
                             ? landlock_ruleset(layers_.landlock_abi, directory.get(), request)
                             : Descriptor();
    return view_.emplace(View{.device = status.st_dev,
                              .inode = status.st_ino,
                              .writable = request.writable,
                              .readable_paths = request.runtime.readable_paths,
                              .directory = std::move(directory),
                              .landlock_ruleset = std::move(ruleset)});
}

// Making and removing one costs half as much as a small program's whole run.
const RunCgroup* Server::cgroup_for(const RunRequest& request) {
    if (layers_.cgroup == CgroupVersion::none) {
        return nullptr;
    }
    // Files on a tmpfs are charged, and cannot be reclaimed.
    const Bytes files_in_memory = request.writable ? request.limits.output : Bytes{};
    const Bytes page_tables = request.limits.memory;
    const CgroupLimits limits{.memory = request.limits.memory + page_tables + cgroup_slack + files_in_memory,
                              .tasks = task_backstop(request.limits)};
    if (!cgroup_ || !cgroup_->is_as_new(limits)) {
        cgroup_.emplace(layers_.cgroup, setup_.cgroup_path, limits);
    }
    return &*cgroup_;
}

Reply Server::run(const RunRequest& request, RunFiles files) {
    const View& view = view_for(request);
    const SyscallFilter::Needs needs(request);
    SyscallFilter& filter = filters_.try_emplace(needs, needs).first->second;
    const Confinement confinement{.directory = view.directory.get(),
                                  .root = jail_ ? jail_->root().c_str() : nullptr,
                                  .landlock_ruleset = view.landlock_ruleset.get(),
                                  .filter = &filter,
                                  .cgroup = cgroup_for(request),
                                  .switch_user = layers_.switches_user,
                                  .user_is_private = layers_.switches_user || layers_.namespaces};
    return supervise(request, confinement, std::move(files), {socket_, lifeline_.get()});
}

Reply Server::answer(Packet packet) {
    Reply reply;
    try {
        std::vector<Descriptor>& passed = packet.descriptors;
        // Its numbers of descriptors are the judge's, and tell only which ones were passed.
        const auto request = decode<RunRequest>(packet.bytes);
        std::size_t next = 0;
        const auto take_if = [&](bool was_passed) {
            return was_passed ? std::move(passed.at(next++)) : Descriptor();
        };
        reply = run(request, {.output = take_if(true),
                              .errors = take_if(true),
                              .input = take_if(request.input >= 0),
                              .likely_output = take_if(request.likely_output >= 0)});
    } catch (const std::system_error& error) {
        reply.failure = error.what();
        reply.failure_errno = error.code().value();
    } catch (const std::exception& error) {
        reply.failure = error.what();
    }
    return reply;
}

void Server::serve() {
    std::array<pollfd, 2> events{{{.fd = lifeline_.get(), .events = POLLIN, .revents = 0},
                                  {.fd = socket_, .events = POLLIN, .revents = 0}}};
    const auto await_event = [&] {
        return retry_interrupted([&] { return ::poll(events.data(), 2, cgroup_ ? cgroup_kept_ms : -1); });
    };
    send_packet(socket_, encode(Greeting{.layers = layers_, .failure = {}}));
    while (await_event() >= 0 && events[0].revents == 0) {
        if (events[1].revents == 0) {
            cgroup_.reset();
            continue;
        }
        std::optional<Packet> packet = receive_packet(socket_);
        if (!packet) {
            return;
        }
        if (packet->bytes == cancel_message) {
            continue;
        }
        const Reply reply = answer(std::move(*packet));
        // A run that ended because the keeper went was not cancelled; silence tells the judge so.
        if (reply.cancelled && ::poll(events.data(), 1, 0) != 0) {
            return;
        }
        send_packet(socket_, encode(reply));
    }
}

}  // namespace judge::sandbox
