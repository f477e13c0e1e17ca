#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "judge/base/files/files.hpp"

namespace judge::test {

struct CommandOptions {
    // Added to ours, in which JUDGE_CACHE_DIR is the tests' shared cache.
    std::map<std::string, std::string> environment{};
    fs::path directory{};
    std::string input{};
};

struct CommandResult {
    int exit_code = -1;  // -1 after a signal
    int signal = 0;
    std::string out;
    std::string err;
    Bytes peak_memory;
};

// A program that a test started; killed on destruction if it was not waited for.
class Command {
public:
    explicit Command(const std::vector<std::string>& words, const CommandOptions& options = {});
    Command(const Command&) = delete;
    Command& operator=(const Command&) = delete;
    ~Command();

    pid_t id() const { return id_; }
    // What it has printed so far.
    std::string out() const { return read_range(out_.get(), {}, size_of(out_.get())); }
    std::string err() const { return read_range(err_.get(), {}, size_of(err_.get())); }
    CommandResult wait();

private:
    Descriptor out_;
    Descriptor err_;
    pid_t id_ = 0;
};

// The `judge` of this build, followed by `arguments`.
std::vector<std::string> judge_words(std::vector<std::string> arguments);
CommandResult run_judge(std::vector<std::string> arguments, const CommandOptions& options = {});

// Those that have not ended, parents first.
std::vector<pid_t> descendants_of(pid_t process);
bool is_running(pid_t process);
// The start of its program's file name, as `ps` shows it.
std::string name_of_process(pid_t process);
// Whether `condition` came true within a generous time.
bool eventually(const std::function<bool()>& condition);

}  // namespace judge::test
