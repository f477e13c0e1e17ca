#include "tests/support/command.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "judge/base/files/system_call.hpp"
#include "judge/base/text/text.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::test {
namespace {

// Empty once the process has gone.
std::string process_file(pid_t process, const std::string& name) {
    try {
        return read_file(fs::path("/proc") / std::to_string(process) / name);
    } catch (const std::system_error&) {
        return {};
    }
}

}  // namespace

Command::Command(const std::vector<std::string>& words, const CommandOptions& options)
    : out_(memory_file()), err_(memory_file()) {
    // env(1) replaces itself with the program, so the process id is the program's.
    std::vector<std::string> all{"env", "--default-signal", "-C",
                                 options.directory.empty() ? "." : options.directory,
                                 "JUDGE_CACHE_DIR=" + shared_cache_directory().native()};
    for (const auto& [name, value] : options.environment) {
        all.push_back(std::string(name).append("=").append(value));
    }
    all.insert(all.end(), words.begin(), words.end());
    std::vector<char*> arguments(all.size() + 1);
    for (std::size_t i = 0; i < all.size(); ++i) {
        arguments[i] = all[i].data();
    }
    const Descriptor input = memory_file(options.input);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out_.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err_.get(), STDERR_FILENO);
    const int error = posix_spawnp(&id_, "env", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start " + words.front());
    }
}

Command::~Command() {
    if (id_ != 0) {
        ::kill(id_, SIGKILL);
        ::waitpid(id_, nullptr, 0);
    }
}

CommandResult Command::wait() {
    int status = 0;
    rusage usage{};
    checked(::wait4(std::exchange(id_, 0), &status, 0, &usage), "wait for a command");
    return {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            .out = out(),
            .err = err(),
            .peak_memory = kibibytes(static_cast<std::uint64_t>(usage.ru_maxrss))};
}

std::vector<std::string> judge_words(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), JUDGE_BIN_DIR "/judge");
    return arguments;
}

CommandResult run_judge(std::vector<std::string> arguments, const CommandOptions& options) {
    return Command(judge_words(std::move(arguments)), options).wait();
}

std::vector<pid_t> descendants_of(pid_t process) {
    std::vector<pid_t> found{process};
    for (std::size_t next = 0; next < found.size(); ++next) {
        std::error_code gone;
        const pid_t parent = found[next];
        for (fs::directory_iterator thread(fs::path("/proc") / std::to_string(parent) / "task", gone);
             !gone && thread != fs::directory_iterator(); thread.increment(gone)) {
            for (const std::string& child :
                 split(process_file(parent, "task" / thread->path().filename() / "children"), " \n")) {
                found.push_back(std::stoi(child));
            }
        }
    }
    std::erase_if(found, [&](pid_t id) { return id == process || !is_running(id); });
    return found;
}

bool is_running(pid_t process) {
    const std::string status = process_file(process, "status");
    return !status.empty() && !contains(status, "State:\tZ") && !contains(status, "State:\tX");
}

std::string name_of_process(pid_t process) {
    return std::string(trimmed(process_file(process, "comm")));
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
}

}  // namespace judge::test
