#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>

#include "judge/cli/command_line.hpp"
#include "judge/cli/interruption.hpp"

namespace {

// What our parent left us must not break the bookkeeping of children and files.
void settle_inheritance() {
    static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; ++fd) {
        if (::fcntl(fd, F_GETFD) < 0) {
            ::open("/dev/null", O_RDWR);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    using namespace judge::cli;
    settle_inheritance();
    try {
        const Interruption interruption;
        return static_cast<int>(run_command_line({argv + 1, argv + argc}, interruption.token()));
    } catch (const std::exception& error) {
        // Even the report of an error could not be written.
        static_cast<void>(std::fprintf(stderr, "judge: %s\n", error.what()));
        return static_cast<int>(ExitCode::judge_error);
    }
}
