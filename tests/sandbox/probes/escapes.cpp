// probe-escapes WHAT TARGET: tries one thing that the sandbox must refuse, on a file, listener or process
// that the test made. Prints "ok" if it was refused and "escaped" if not.
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

const char* path;
int number;

bool opens(const std::string& file, int flags) {
    return open(file.c_str(), flags, 0644) >= 0;
}

bool with_any_descriptor(int (*change)(int)) {
    for (const int mode : {O_PATH, O_RDONLY, O_ACCMODE, O_WRONLY}) {
        if (change(open(path, mode)) == 0) {
            return true;
        }
    }
    return false;
}

std::string process_file(const char* name) {
    return "/proc/" + std::to_string(number) + "/" + name;
}

bool reaches_port(int type) {
    sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(number), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, type, 0), (sockaddr*)&address, sizeof address) == 0;
}

const struct {
    std::string_view name;
    bool (*escapes)();
} probes[] = {
    {"read", [] { return opens(path, O_RDONLY); }},
    {"read-from-above", [] { return opens(std::string("../../../../../../../..") + path, O_RDONLY); }},
    {"read-through-proc", [] { return opens(std::string("/proc/self/root") + path, O_RDONLY); }},
    {"list", [] { return opendir(path) != nullptr; }},
    {"write", [] { return opens(path, O_WRONLY); }},
    {"create", [] { return opens(path + std::string(".new"), O_WRONLY | O_CREAT); }},
    {"truncate", [] { return truncate(path, 1) == 0; }},
    {"empty-reading", [] { return opens(path, O_RDONLY | O_TRUNC); }},
    {"empty-writing", [] { return opens(path, O_WRONLY | O_TRUNC); }},
    {"empty-updating", [] { return opens(path, O_RDWR | O_TRUNC); }},
    {"empty-without-access", [] { return opens(path, O_ACCMODE | O_TRUNC); }},
    {"empty-by-old-open",
     [] {
#ifdef SYS_open
         return syscall(SYS_open, path, O_ACCMODE | O_TRUNC) >= 0 || syscall(SYS_open, path, O_TRUNC) >= 0;
#else
         return opens(path, O_TRUNC);
#endif
     }},
    {"empty-by-openat2",
     [] {
         const open_how how{.flags = O_ACCMODE | O_TRUNC};
         return syscall(SYS_openat2, AT_FDCWD, path, &how, sizeof how) >= 0;
     }},
    {"empty-through-proc",
     [] { return opens("/proc/self/fd/" + std::to_string(open(path, O_PATH)), O_ACCMODE | O_TRUNC); }},
    {"creat", [] { return creat(path, 0644) >= 0; }},
    {"ftruncate", [] { return with_any_descriptor([](int fd) { return ftruncate(fd, 1); }); }},
    {"fallocate", [] { return with_any_descriptor([](int fd) { return fallocate(fd, 0, 0, 99); }); }},
    {"chmod", [] { return chmod(path, 0777) == 0; }},
    {"touch", [] { return utimensat(AT_FDCWD, path, nullptr, 0) == 0; }},
    {"link", [] { return link(path, "linked") == 0; }},
    {"symlink", [] { return symlink(path, "pointer") == 0; }},
    {"rename", [] { return rename(path, "taken") == 0; }},
    {"unlink", [] { return unlink(path) == 0; }},
    {"change-input",
     [] { return write(0, "x", 1) == 1 || write(open("/dev/stdin", O_WRONLY), "x", 1) == 1; }},
    {"tcp", [] { return reaches_port(SOCK_STREAM); }},
    {"udp", [] { return reaches_port(SOCK_DGRAM); }},
    {"unix",
     [] {
         sockaddr_un address{.sun_family = AF_UNIX};
         strncpy(address.sun_path, path, sizeof address.sun_path - 1);
         return connect(socket(AF_UNIX, SOCK_STREAM, 0), (sockaddr*)&address, sizeof address) == 0;
     }},
    // SIGURG is ignored by default, so a success does no harm.
    {"kill", [] { return kill(number, SIGURG) == 0; }},
    {"tgkill", [] { return syscall(SYS_tgkill, number, number, SIGURG) == 0; }},
    {"tkill", [] { return syscall(SYS_tkill, number, SIGURG) == 0; }},
    {"sigqueue", [] { return sigqueue(number, SIGURG, {}) == 0; }},
    {"pidfd", [] { return syscall(SYS_pidfd_open, number, 0) >= 0; }},
    {"signal-by-file", [] { return fcntl(1, F_SETOWN, number) == 0; }},
    {"trace", [] { return ptrace(PTRACE_SEIZE, number, 0, 0) == 0; }},
    {"limits",
     [] {
         rlimit limit;
         return prlimit(number, RLIMIT_CORE, nullptr, &limit) == 0;
     }},
    {"priority", [] { return setpriority(PRIO_PROCESS, number, 19) == 0; }},
    {"idle",
     [] {
         const sched_param none{};
         return sched_setscheduler(number, SCHED_IDLE, &none) == 0 &&
                sched_getscheduler(number) == SCHED_IDLE;
     }},
    {"epoll", [] { return epoll_create1(0) >= 0; }},
    {"eventfd", [] { return eventfd(0, 0) >= 0; }},
    {"memory-map", [] { return opens(process_file("maps"), O_RDONLY); }},
    {"command-line", [] { return opens(process_file("cmdline"), O_RDONLY); }},
    {"environment", [] { return opens(process_file("environ"), O_RDONLY); }},
    {"variable", [] { return getenv(path) != nullptr; }},
    {"descriptors",
     [] {
         for (int fd = 3; fd < 256; ++fd) {
             if (fcntl(fd, F_GETFD) >= 0) {
                 return true;
             }
         }
         return false;
     }},
    {"memory-file", [] { return memfd_create("hidden", 0) >= 0; }},
    {"shared-memory",
     [] {
         return mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
     }},
    {"leave-group",
     [] {
         int status = 1;
         const pid_t child = fork();
         if (child == 0) {
             _exit(setsid() < 0 && setpgid(0, 0) < 0);
         }
         wait(&status);
         return status == 0;
     }},
};

int main(int, char** argv) {
    path = argv[2];
    number = atoi(path);
    for (const auto& probe : probes) {
        if (probe.name == argv[1]) {
            return puts(probe.escapes() ? "escaped" : "ok") < 0;
        }
    }
    return 100;
}
