#include "judge/sandbox/helper/supervision/usage.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <string>

#include "judge/sandbox/helper/kernel_files.hpp"

namespace judge::sandbox {
namespace {

// One field of a `stat` file and all after it, numbered as in proc(5). The name before them may hold
// anything.
const char* stat_field(const std::string& stat, int number) {
    std::size_t place = stat.rfind(')');
    for (int field = 2; field < number && place != std::string::npos; ++field) {
        place = stat.find(' ', place + 1);
    }
    return place == std::string::npos ? "" : stat.c_str() + place + 1;
}

Seconds reaped_children_cpu_time(const std::string& directory) {
    const std::string stat = read_kernel_file(directory + "/stat");
    const long ticks =
        std::strtol(stat_field(stat, 16), nullptr, 10) + std::strtol(stat_field(stat, 17), nullptr, 10);
    return Seconds(static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK)));
}

// A first thread that has ended shows no memory, though the others go on using it.
std::string status_with_memory(const std::string& directory) {
    std::string status = read_kernel_file(directory + "/status");
    const auto shows_memory = [&] { return status.find("\nVmRSS:") != std::string::npos; };
    if (!shows_memory()) {
        const std::string threads = directory + "/task/";
        for (const std::string& thread : names_in(threads)) {
            status = read_kernel_file(threads + thread + "/status");
            if (shows_memory()) {
                break;
            }
        }
    }
    return status;
}

}  // namespace

Seconds own_cpu_time(pid_t process) {
    clockid_t clock = 0;
    timespec time{};
    if (::clock_getcpuclockid(process, &clock) != 0 || ::clock_gettime(clock, &time) != 0) {
        return {};
    }
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::vector<pid_t> descendants(std::size_t most) {
    std::vector<pid_t> found = children_of(::getpid());
    for (std::size_t next = 0; next < found.size() && found.size() <= most; ++next) {
        const std::vector<pid_t> children = children_of(found[next]);
        found.insert(found.end(), children.begin(), children.end());
    }
    return found;
}

Usage measure(const std::vector<pid_t>& processes) {
    Usage usage;
    usage.processes = processes.size();
    for (const pid_t process : processes) {
        const std::string directory = "/proc/" + std::to_string(process);
        const std::string status = status_with_memory(directory);
        usage.memory += kibibytes(labelled_number(status, "VmRSS:") + labelled_number(status, "VmSwap:"));
        usage.page_tables += kibibytes(labelled_number(status, "VmPTE:"));
        usage.address_space = std::max(usage.address_space, kibibytes(labelled_number(status, "VmSize:")));
        usage.stack = std::max(usage.stack, kibibytes(labelled_number(status, "VmStk:")));
        usage.threads += labelled_number(status, "Threads:");
        // Parents come first, so a child that is reaped meanwhile is never counted twice.
        if (processes.size() > 1) {
            usage.cpu_time += reaped_children_cpu_time(directory);
        }
        usage.cpu_time += own_cpu_time(process);
    }
    return usage;
}

bool any_ready_to_run(const std::vector<pid_t>& processes) {
    for (const pid_t process : processes) {
        const std::string threads = "/proc/" + std::to_string(process) + "/task/";
        for (const std::string& thread : names_in(threads)) {
            const std::string stat = read_kernel_file(threads + thread + "/stat");
            const char state = *stat_field(stat, 3);
            if (state == 'R' || state == 'D') {
                return true;
            }
        }
    }
    return false;
}

}  // namespace judge::sandbox
