// repeat-command COUNT PROGRAM [ARG…]: forks, executes and waits COUNT times. Prints the mean seconds for
// one, and the peak memory in KiB.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
    if (argc < 3) {
        return 2;
    }
    const long count = std::strtol(argv[1], nullptr, 10);
    const auto start = std::chrono::steady_clock::now();
    rusage usage{};
    for (long run = 0; run < count; ++run) {
        const pid_t child = ::fork();
        if (child == 0) {
            ::dup2(STDERR_FILENO, STDOUT_FILENO);
            ::execv(argv[2], argv + 2);
            ::_exit(127);
        }
        int status = 0;
        if (::wait4(child, &status, 0, &usage) != child || status != 0) {
            return 1;
        }
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    std::printf("%.9f %ld\n", elapsed.count() / static_cast<double>(count), usage.ru_maxrss);
}
