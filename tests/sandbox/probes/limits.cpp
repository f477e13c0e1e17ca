// probe-limits WHAT [AMOUNT]: uses a known amount of one resource, or dies in one way. Prints "ok" if it
// lives.
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <vector>

constexpr size_t mib = 1 << 20;
char global[512 * mib];
char block[65536];
size_t amount;

void touch(volatile char* memory, size_t size) {
    for (size_t i = 0; i < size; i += 4096) {
        memory[i] = 1;
    }
}

void spin(size_t milliseconds) {
    while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000)) {
        for (volatile int i = 0; i < 10000; i = i + 1) {
        }
    }
}

[[gnu::noipa]] int recurse(uintptr_t top, size_t size) {
    volatile char frame[200];
    frame[0] = 1;
    return top - uintptr_t(__builtin_frame_address(0)) >= size ? 0 : recurse(top, size) + frame[0];
}

[[gnu::noipa, gnu::optimize("no-stack-clash-protection")]] int recurse_sparsely(size_t frame_size,
                                                                                int depth) {
    volatile char frame[frame_size];
    frame[0] = 1;
    return depth == 0 ? 0 : recurse_sparsely(frame_size, depth - 1) + frame[0];
}

// Blanks, which the checker passes over.
void emit(int fd, size_t size) {
    memset(block, ' ', sizeof block);
    for (ssize_t done = 0; size > 0 && (done = write(fd, block, std::min(size, sizeof block))) > 0;) {
        size -= done;
    }
}

void* map(size_t size, int protection, int flags) {
    return mmap(nullptr, size, protection, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
}

void with_threads(size_t count, void (*work)()) {
    static pthread_barrier_t all_started;
    pthread_barrier_init(&all_started, nullptr, count);
    std::vector<std::thread> threads;
    for (size_t i = 1; i < count; ++i) {
        threads.emplace_back([=] { pthread_barrier_wait(&all_started), work(); });
    }
    pthread_barrier_wait(&all_started);
    for (std::thread& thread : threads) {
        thread.join();
    }
}

void with_processes(size_t count, void (*work)()) {
    for (size_t i = 1; i < count; ++i) {
        const pid_t child = fork();
        if (child == 0) {
            work();
            _exit(0);
        }
        if (child < 0) {
            exit(9);
        }
    }
    while (wait(nullptr) > 0) {
    }
}

const struct {
    std::string_view name;
    void (*act)();
} probes[] = {
    {"nothing", [] {}},
    {"spin", [] { spin(amount); }},
    {"spin-silently",
     [] {
         for (volatile size_t i = 0; i < amount * 3000000; i = i + 1)
             ;
     }},
    {"spin-threads", [] { with_threads(5, [] { spin(amount); }); }},
    {"spin-deaf",
     [] {
         sigset_t all;
         sigfillset(&all), sigprocmask(SIG_SETMASK, &all, nullptr), spin(amount);
     }},
    {"spin-then-crash", [] { spin(amount), abort(); }},
    {"sleep", [] { usleep(amount * 1000); }},
    {"spin-and-nap",
     [] {
         for (size_t i = 1; i <= amount / 10; ++i) {
             spin(i * 10), usleep(20000);
         }
     }},
    {"nap-threads",
     [] {
         with_threads(amount, [] {
             for (alarm(60);;) {
                 usleep(5000);
             }
         });
     }},
    {"yield",
     [] {
         for (alarm(60);;) {
             sched_yield();
         }
     }},
    {"sleep-behind-vfork",
     [] {
         const auto child = [](void*) -> int { return usleep(amount * 1000); };
         const int flags = CLONE_VM | CLONE_VFORK | CLONE_SIGHAND | CLONE_THREAD;
         if (clone(child, block + sizeof block, flags, nullptr) < 0) {
             abort();
         }
     }},
    {"block",
     [] {
         int ends[2];
         pipe(ends), alarm(60), read(ends[0], block, 1);
     }},
    {"stop", [] { raise(SIGSTOP); }},
    {"heap",
     [] {
         for (size_t i = 0; i < amount * 256; ++i) {
             touch((char*)malloc(4080), 1);
         }
     }},
    {"vector",
     [] {
         std::vector<char> cells(amount * mib);
         touch(cells.data(), cells.size());
     }},
    {"global", [] { touch(global, amount * mib); }},
    {"global-later", [] { usleep(300000), touch(global, amount * mib); }},
    {"stack", [] { volatile int depth = recurse(uintptr_t(__builtin_frame_address(0)), amount * mib); }},
    {"untouched", [] { touch(new char[amount * mib], 1); }},
    {"sparse",
     [] {
         for (size_t i = 0; i < amount; ++i) {
             touch(global + i * mib, 1);
         }
     }},
    {"rows",
     [] {
         for (size_t i = 0; i < amount * 256; ++i) {
             touch(new char[4 * mib], 1);
         }
     }},
    {"addresses",
     [] {
         while (true) {
             touch((char*)map(amount * mib, PROT_READ | PROT_WRITE, MAP_NORESERVE), 1);
         }
     }},
    {"frames", [] { recurse_sparsely(amount * 1024, 1000000); }},
    {"frame", [] { recurse_sparsely(amount * mib, 0); }},
    {"map-input",
     [] {
         if (*(char*)mmap(nullptr, 1, PROT_READ, MAP_SHARED, 0, 0) != ' ') {
             abort();
         }
     }},
    {"copy-file", [] { close(creat("a", 0644)), std::filesystem::copy_file("a", "b"); }},
    {"reserve", [] { touch((char*)map(amount * mib, PROT_READ | PROT_WRITE, MAP_NORESERVE), 1); }},
    {"grow", [] { touch((char*)realloc(malloc(mib), amount * mib), 1); }},
    {"page-tables",
     [] {
         volatile char* space = (char*)map(amount * 512 * mib, PROT_READ, MAP_NORESERVE);
         madvise((void*)space, amount * 512 * mib, MADV_NOHUGEPAGE);
         for (size_t i = 0; i < amount * 256; ++i) {
             space[i * 2 * mib];
         }
         sleep(1);
     }},
    {"heap-after-main",
     [] {
         std::thread([] { usleep(20000), touch(global, amount * mib), sleep(30); }).detach(),
             pthread_exit(nullptr);
     }},
    {"raise-stack",
     [] {
         rlimit limit;
         getrlimit(RLIMIT_STACK, &limit), limit.rlim_cur = limit.rlim_max;
         if (setrlimit(RLIMIT_STACK, &limit)) {
             abort();
         }
     }},
    {"stdout", [] { emit(1, amount - 3); }},
    {"both-streams", [] { emit(1, amount / 2), emit(2, amount - amount / 2 - 3); }},
    {"file", [] { emit(open("made", O_WRONLY | O_CREAT, 0644), amount - 3); }},
    {"files",
     [] {
         for (size_t i = 0; i < amount; ++i) {
             sprintf(block, "%zu", i), close(creat(block, 0644));
         }
     }},
    {"copy",
     [] {
         for (ssize_t size; (size = read(0, block, sizeof block)) > 0;) {
             write(1, block, size), amount -= size;
         }
         if (amount) {
             abort();
         }
     }},
    {"reopen-streams",
     [] {
         if (!freopen("/dev/stdin", "r", stdin) || !freopen("/dev/stdout", "w", stdout) || getchar() != ' ') {
             abort();
         }
     }},
    {"pause-command", [] { system("pause"); }},
    {"threads", [] { with_threads(amount, [] { usleep(200000); }); }},
    {"lasting-threads", [] { with_threads(amount, [] { sleep(30); }); }},
    {"processes", [] { with_processes(amount, [] { usleep(300000); }); }},
    {"processes-spin", [] { with_processes(4, [] { spin(amount); }); }},
    {"processes-memory", [] { with_processes(4, [] { touch(global, amount * mib), sleep(1); }); }},
    {"orphan",
     [] {
         if (fork() == 0) {
             setsid(), sleep(30), _exit(0);
         }
     }},
    {"family", [] { fork(), fork(), sleep(30); }},
    {"exit", [] { exit(amount); }},
    {"signal", [] { raise(amount); }},
    {"abort", [] { abort(); }},
    {"throw", [] { throw std::runtime_error("thrown"); }},
    {"null", [] { *(volatile int*)amount = 1; }},
    {"wrong", [] { puts("not"); }},
};

int main(int argc, char** argv) {
    amount = argc > 2 ? strtoull(argv[2], nullptr, 10) : 0;
    for (const auto& probe : probes) {
        if (probe.name == argv[1]) {
            probe.act();
            return puts("ok") < 0;
        }
    }
    return 100;
}
