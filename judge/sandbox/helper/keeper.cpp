#include "judge/sandbox/helper/keeper.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <exception>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/channel.hpp"
#include "judge/sandbox/helper/confinement/identity.hpp"
#include "judge/sandbox/helper/kernel_files.hpp"
#include "judge/sandbox/helper/server.hpp"

namespace judge::sandbox {
namespace {

constexpr unsigned long private_namespaces =
    CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;

void map_ids(pid_t server, bool switches_user) {
    const auto same_inside = [](unsigned id) {
        return std::to_string(id) + " " + std::to_string(id) + " 1\n";
    };
    const std::string process = "/proc/" + std::to_string(server);
    const std::string extra = switches_user ? same_inside(sandbox_id) : "";
    if ((!switches_user && !write_kernel_file(AT_FDCWD, process + "/setgroups", "deny")) ||
        !write_kernel_file(AT_FDCWD, process + "/uid_map", same_inside(::geteuid()) + extra) ||
        !write_kernel_file(AT_FDCWD, process + "/gid_map", same_inside(::getegid()) + extra)) {
        throw_errno("map the user into a namespace");
    }
}

// Ends every descendant, however it gets to be destroyed.
class Descendants {
public:
    Descendants() { checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans"); }
    Descendants(const Descendants&) = delete;
    Descendants& operator=(const Descendants&) = delete;

    ~Descendants() {
        do {
            for (const pid_t child : children_of(::getpid())) {
                ::kill(-child, SIGKILL);  // a run is a process group
                ::kill(child, SIGKILL);
            }
        } while (::wait(nullptr) > 0);
    }
};

[[noreturn]] void become_server(int socket, const Setup& setup, const Layers& layers, Descriptor lifeline,
                                Descriptor complaint) {
    try {
        if (!read_up_to(lifeline.get(), Bytes{1}).empty()) {
            Server server(socket, std::move(lifeline), setup, layers);
            complaint.close();
            server.serve();
        }
    } catch (const std::exception& error) {
        const std::string_view reason = error.what();
        [[maybe_unused]] const ssize_t told = ::write(complaint.get(), reason.data(), reason.size());
    }
    ::_exit(0);
}

// Returns why the server could not start, or nothing once it has served. A process cannot leave a user
// namespace, so each attempt is a new one.
std::string attempt_server(int socket, const Setup& setup, const Layers& layers, unsigned long namespaces) {
    try {
        const Descendants descendants;
        Pipe lifeline = make_pipe();
        Pipe complaint = make_pipe();
        const auto server =
            static_cast<pid_t>(checked(::syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0),
                                       namespaces != 0 ? "make namespaces" : "start a process"));
        if (server == 0) {
            lifeline.write_end.close();
            complaint.read_end.close();
            become_server(socket, setup, layers, std::move(lifeline.read_end),
                          std::move(complaint.write_end));
        }
        complaint.write_end.close();
        if ((namespaces & CLONE_NEWUSER) != 0) {
            map_ids(server, layers.switches_user);
        }
        write_all(lifeline.write_end.get(), "+");
        std::string reason = read_up_to(complaint.read_end.get(), kibibytes(4));
        ::waitpid(server, nullptr, 0);
        return reason;
    } catch (const std::exception& error) {
        return error.what();
    }
}

std::string serve_somehow(int socket, const Setup& setup) {
    Layers layers;
    layers.switches_user = can_switch_user();
    layers.why_no_namespaces = "turned off by JUDGE_DISABLE";
    if (setup.wanted.namespaces) {
        Layers with_namespaces = layers;
        with_namespaces.namespaces = true;
        with_namespaces.why_no_namespaces.clear();
        if (::geteuid() == 0 && attempt_server(socket, setup, with_namespaces, private_namespaces).empty()) {
            return {};
        }
        layers.why_no_namespaces =
            attempt_server(socket, setup, with_namespaces, private_namespaces | CLONE_NEWUSER);
        if (layers.why_no_namespaces.empty()) {
            return {};
        }
    }
    return attempt_server(socket, setup, layers, 0);
}

}  // namespace

void keep_server(int socket, const Setup& setup) {
    const std::string failure = serve_somehow(socket, setup);
    if (setup.cgroup != CgroupVersion::none) {
        ::rmdir(setup.cgroup_path.c_str());  // exists only if the server was killed
    }
    if (!failure.empty()) {
        send_packet(socket, encode(Greeting{.layers = {}, .failure = failure}));
    }
}

}  // namespace judge::sandbox
