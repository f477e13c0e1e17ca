#include "judge/cli/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>

#include "judge/cli/options/command_line.hpp"

namespace judge::cli {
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

int run_program(std::vector<std::string> words, const ContestRunner& runner, Interruption::Kind kind) {
    settle_inheritance();
    try {
        Interruption interruption(kind);
        const ExitCode code = run_command_line(std::move(words), runner, interruption.token());
        if (code == ExitCode::success && kind == Interruption::Kind::service) {
            interruption.forgive();
        }
        return static_cast<int>(code);
    } catch (const std::exception& error) {
        // Even the report of an error could not be written.
        static_cast<void>(std::fprintf(stderr, "judge: %s\n", error.what()));
        return static_cast<int>(ExitCode::judge_error);
    }
}

}  // namespace judge::cli
