#pragma once

#include <cstddef>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "judge/base/descriptor.hpp"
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
    Seconds wall_time{3};  // not enforced while the program only waits for a core
    Bytes memory = mebibytes(256);
    Bytes output = mebibytes(8);  // stdout, stderr and written files together
    std::size_t processes = 1;    // with 1, fork fails
    std::size_t threads = 1024;
};

struct RunRequest {
    std::vector<std::string> command;  // the first word is a path, absolute or relative to `directory`
    std::string directory;
    bool writable = false;
    int input = -1;  // a file that is read from its start, or -1 for no input
    RunLimits limits{};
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

class Runner {
public:
    virtual ~Runner() = default;

    // Thread-safe; waits for a free slot. What the program did is in the result. A failure to run it is an
    // exception: Cancelled after a stop, HelperLost, or JudgeError.
    virtual RunResult run(const RunRequest& request, const std::stop_token& stop) = 0;
    virtual std::size_t slots() const = 0;
    // The names of the layers in force.
    virtual std::vector<std::string> isolation() const = 0;
};

}  // namespace judge::sandbox
