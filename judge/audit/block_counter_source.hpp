#pragma once

namespace judge::audit {

// Linked into a program that is built with -fsanitize-coverage=trace-pc. It ends the program with an error as
// soon as that has done enough work, so a run that passes has not, however it exits. Meanwhile it writes to
// stderr a byte 1 for each of the program's own blocks, and a byte 2 if the standard library's templates run
// more blocks than filling a container with answers would.
constexpr const char* block_counter_source = R"(
#include <sys/syscall.h>
#define UNCOUNTED __attribute__((no_sanitize_coverage))
#ifdef __cplusplus
extern "C" {
#endif
struct place { const char* file; void* base; const char* symbol; void* start; };
int dladdr(const void*, struct place*);
long syscall(long, ...);

static long report = 2;
static unsigned long own_blocks, library_blocks;
static __thread const void* known_library[1024];

/* Before the program can redirect stderr. */
UNCOUNTED __attribute__((constructor(101))) static void keep_stderr(void) { report = syscall(SYS_dup, 2); }

UNCOUNTED static int starts_with(const char* text, const char* start) {
    while (*start && *text == *start) ++text, ++start;
    return !*start;
}

UNCOUNTED static int is_library(const void* address) {
    const void** known = &known_library[(unsigned long)address % 1021];
    struct place found;
    if (*known == address) return 1;
    if (!dladdr(address, &found) || !found.symbol || !starts_with(found.symbol, "_Z")) return 0;
    const char* name = found.symbol + 2;
    while (*name == 'Z' || *name == 'N' || *name == 'K' || *name == 'R' || *name == 'O') ++name;
    if (*name != 'S' && !starts_with(name, "9__gnu_cxx") && !starts_with(name, "nwmPv")) return 0;
    *known = address;
    return 1;
}

UNCOUNTED void __sanitizer_cov_trace_pc(void) {
    if (is_library(__builtin_return_address(0))) {
        const unsigned long count = __atomic_add_fetch(&library_blocks, 1, __ATOMIC_RELAXED);
        if (count == 10 * {floor}ul) syscall(SYS_write, report, "\2", 1l);
        if (count >= 1000 * {floor}ul) syscall(SYS_exit_group, 1);
        return;
    }
    if (__atomic_add_fetch(&own_blocks, 1, __ATOMIC_RELAXED) >= {floor}ul) syscall(SYS_exit_group, 1);
    syscall(SYS_write, report, "\1", 1l);
}
#ifdef __cplusplus
}
#endif
)";

}  // namespace judge::audit
