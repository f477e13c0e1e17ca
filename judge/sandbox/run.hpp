#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/files/descriptor.hpp"
#include "judge/base/units.hpp"

namespace judge::sandbox {

// The only places outside its own directory from which a program can read. /usr/share is left out on purpose:
// installed problems and their answers live there.
inline const std::vector<std::string>& system_paths() {
    static const std::vector<std::string> paths{
        "/bin",
        "/lib",
        "/lib64",
        "/usr/bin",
        "/usr/lib",
        "/usr/lib64",
        "/usr/libexec",
        "/usr/include",
        "/usr/local/bin",
        "/usr/local/lib",
        "/usr/local/lib64",
        "/usr/local/libexec",
        "/usr/local/include",
        "/etc/alternatives",
        "/etc/ld.so.cache",
    };
    return paths;
}

constexpr const char* search_path = "/usr/local/bin:/usr/bin:/bin";

struct RunLimits {
    Seconds cpu_time{1};
    Seconds wall_time{3};  // time spent waiting for a core does not count
    Bytes memory = mebibytes(256);
    Bytes output = mebibytes(8);  // stdout, stderr and written files together
    std::size_t processes = 1;    // with 1, fork fails
    std::size_t threads = 1024;
};

// What a program's language needs, beyond what every program gets.
struct Runtime {
    std::vector<std::string> readable_paths{};  // besides system_paths()
    std::vector<std::string> environment{};     // "NAME=value"
    // A run that fails with one of these near the end of its stderr was refused memory by its own runtime.
    std::vector<std::string> memory_errors{};
    bool socket_pairs = false;       // connected to each other only
    bool whole_paths = false;        // it finds its own files by their absolute paths
    bool shell_tools = false;        // the system calls of a shell and its usual commands
    bool event_loop = false;         // epoll, eventfd and timerfd
    bool thread_priorities = false;  // asking for one seems to work, and changes nothing
    bool own_memory_map = false;     // its first process may read /proc/self/maps
};

struct RunRequest {
    std::vector<std::string> command;  // the first word is a path, absolute or relative to `directory`
    std::string directory;
    bool writable = false;
    int input = -1;  // a file that is read from its start, or -1 for no input
    RunLimits limits{};
    Runtime runtime{};
    // A folder within `directory` to start in; the command is then relative to that.
    std::string start_in{};
    // Set by the runner for a side of a dialogue, whose stdin and stdout are pipes: the core to stay on.
    std::optional<std::size_t> interactive_core{};
    // Set by the runner for a run that a person watches, whose three streams lead straight to the judge.
    bool attached = false;
    // For `run`: a file that the output will probably equal, or -1. It only saves storing a large output,
    // since the result's `output` may then be a duplicate of this descriptor. The program never gets it.
    int likely_output = -1;
};

enum class Limit { cpu_time, wall_time, memory, output, processes, threads };

// How a run ended and what it used.
struct Outcome {
    std::optional<int> exit_code;
    std::optional<int> signal;
    std::optional<Limit> exceeded;  // the first that it crossed
    Seconds cpu_time{};
    Seconds wall_time{};
    Bytes peak_memory{};

    bool succeeded() const { return exit_code == 0 && !exceeded; }
};

struct RunResult : Outcome {
    // Nameless files, positioned at their start.
    Descriptor output;
    Descriptor errors;
};

enum class Speaker { program, partner };

// Two programs at once, each in its own sandbox, with the stdout of each as the stdin of the other.
struct InteractiveRequest {
    RunRequest program;
    RunRequest partner;
    // With more CPU time than this the program has failed, even though its own limit lets it go on.
    Seconds time_limit = Seconds::max();
    // Asked when the partner has ended and the program has not. If false, the program is stopped.
    std::function<bool(const RunResult& partner)> program_may_finish{};
    // If set, the program's output goes through the judge, which is slower but counts it. The program is over
    // its output limit once it has sent more than this, or is more than that limit ahead of the partner. It
    // never sees the end of its input, so what it prints is no reaction to the partner's death.
    std::optional<Bytes> most_relayed{};
    // If set, both sides talk through the judge, which is slower, and this hears each piece before the other
    // side does. It hears nothing of the program once the partner has been shown the end of its input.
    std::function<void(Speaker, std::string_view)> listener{};
};

// A side that was stopped because of the other has neither an exit code nor a signal.
struct InteractiveResult {
    RunResult program;  // `output` holds the start of what the partner left unread
    RunResult partner;
    // The partner ended before it could learn of the program's end.
    bool partner_was_first = false;
};

// A manager and the processes of a solution, each in its own sandbox. The manager talks to each process
// through two FIFOs, which the runner makes in their directories under the names that `fifo_name` gives.
struct ManagedRequest {
    RunRequest manager;
    std::vector<RunRequest> processes;
    bool processes_open_fifos = true;  // otherwise they are each one's stdin and stdout
};

inline std::string fifo_name(std::size_t process, bool to_manager) {
    return (to_manager ? ".to_manager_" : ".from_manager_") + std::to_string(process);
}

// The first failure ends the run. What was stopped for another's has neither an exit code nor a signal.
struct ManagedResult {
    RunResult manager;
    std::vector<RunResult> processes;
    std::optional<std::size_t> failed_process{};  // if it failed before the manager did
};

class Runner {
public:
    virtual ~Runner() = default;

    // Thread-safe; waits for a free slot. What the program did is in the result. A failure to run it is an
    // exception: Cancelled after a stop, HelperLost, or JudgeError.
    virtual RunResult run(const RunRequest& request, const std::stop_token& stop) = 0;
    // The same for a dialogue, which takes one slot.
    virtual InteractiveResult run_interactive(const InteractiveRequest& request,
                                              const std::stop_token& stop) = 0;
    // The same for a manager and its processes, which take one slot together.
    virtual ManagedResult run_managed(const ManagedRequest& /*request*/, const std::stop_token& /*stop*/) {
        throw std::logic_error("this runner cannot run a manager");
    }
    virtual std::size_t slots() const = 0;
    // Whether programs run as a user who owns none of the judge's files.
    virtual bool switches_user() const { return false; }
    // Where to put the directory of a program that uses whole paths, if it could not follow them through the
    // private folders above the cache. Empty if anywhere will do.
    virtual std::string passable_scratch() { return {}; }
    // The names of the layers in force.
    virtual std::vector<std::string> isolation() const = 0;
};

}  // namespace judge::sandbox
