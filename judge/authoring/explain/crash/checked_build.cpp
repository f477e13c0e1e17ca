#include "judge/authoring/explain/crash/checked_build.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

// The sandbox hides /proc, where the sanitizers would read their options and the bounds of the stack. Its
// stack has no end short of the memory limit, so that an overflow could never be reported.
constexpr const char* checked_support = R"(
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#ifdef __cplusplus
extern "C" {
#endif
long syscall(long, ...);
extern void* __libc_stack_end;

const char* __asan_default_options(void) {
    return "detect_leaks=0:handle_abort=1:handle_sigill=1:detect_stack_use_after_return=0:alloc_dealloc_mismatch=0:"
           "new_delete_type_mismatch=0:quarantine_size_mb=32:max_malloc_fill_size=1048576:print_legend=0";
}
const char* __ubsan_default_options(void) { return "print_stacktrace=1"; }

typedef unsigned long word;
__attribute__((weak)) void __real_{stack_finder}(char, word*, word*, word*, word*);
__attribute__((no_sanitize("address", "undefined")))
void __wrap_{stack_finder}(char is_main, word* bottom, word* size, word* locals, word* locals_size) {
    __real_{stack_finder}(is_main, bottom, size, locals, locals_size);
    if (!is_main) return;
    static struct rlimit limit;
    syscall(SYS_prlimit64, 0l, (long)RLIMIT_STACK, 0l, &limit);
    if (limit.rlim_cur > {stack_bytes}ul) limit.rlim_cur = {stack_bytes}ul;
    syscall(SYS_prlimit64, 0l, (long)RLIMIT_STACK, &limit, 0l);
    *size = limit.rlim_cur & ~4095ul;
    *bottom = ((word)__libc_stack_end | 4095ul) + 1 - *size;
}

void __judge_bad_index(word index, word size) {
    fprintf(stderr, "\njudge: index %ld in a container of %lu\n", (long)index, size);
    abort();
}
#ifdef __cplusplus
}
#endif
)";

constexpr const char* stack_finder = "_ZN11__sanitizer20GetThreadStackAndTlsEbPmS0_S0_S0_";

// The library's own assertion tells neither the index nor the size.
constexpr const char* telling_assertions = R"(#pragma once
#include_next <debug/assertions.h>
extern "C" [[noreturn]] void __judge_bad_index(unsigned long, unsigned long) noexcept;
#undef __glibcxx_requires_subscript
#define __glibcxx_requires_subscript(_N) ((_N) < this->size() ? void() : __judge_bad_index((_N), this->size()))
)";

// Frames are larger there.
Bytes stack_when_checked(const Limits& limits) {
    return std::clamp(limits.memory + limits.memory, mebibytes(128), mebibytes(1024));
}

}  // namespace

toolchain::Build build_checked(grading::JudgeContext& context, Program program, const Limits& limits) {
    program.files[".checks/debug/assertions.h"] = telling_assertions;
    return context.compiler.build(
        std::move(program), limits,
        {.flags = {"-Og", "-g1", "-fno-inline", "-fno-omit-frame-pointer",
                   "-fsanitize=address,undefined,bounds-strict,float-cast-overflow",
                   "-fno-sanitize=object-size,vptr,alignment,pointer-overflow,nonnull-attribute,shift-base",
                   "-ftrivial-auto-var-init=pattern", "-D_GLIBCXX_ASSERTIONS", "-isystem", ".checks",
                   "-Wuninitialized", "-Wmaybe-uninitialized", "-static-libasan", "-static-libubsan",
                   std::string("-Wl,--wrap=") + stack_finder},
         .support = replace_each(checked_support,
                                 {{"{stack_finder}", stack_finder},
                                  {"{stack_bytes}", std::to_string(stack_when_checked(limits).count)}})});
}

Bytes memory_when_checked(const Limits& limits) {
    return limits.memory + limits.memory + stack_when_checked(limits) + mebibytes(256);
}

}  // namespace judge::authoring
