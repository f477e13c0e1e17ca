#include "judge/sandbox/helper/supervision/memory_death.hpp"

#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include "judge/sandbox/memory_errors.hpp"

namespace judge::sandbox {
namespace {

template <typename Record>
bool read_record(const Descriptor& file, std::uint64_t offset, Record& record) {
    return ::pread(file.get(), &record, sizeof record, static_cast<off_t>(offset)) == sizeof record;
}

// If the kernel cannot reserve a program's global variables, exec ends it with SIGSEGV.
bool globals_exceed_machine(int directory, const std::string& program) {
    const Descriptor file = try_open_at(directory, program, O_RDONLY | O_NONBLOCK | O_NOFOLLOW);
    Elf64_Ehdr header{};
    if (!read_record(file, 0, header) || header.e_ident[EI_CLASS] != ELFCLASS64) {
        return false;
    }
    Elf64_Phdr segment{};
    for (std::uint64_t index = 0; index < header.e_phnum; ++index) {
        if (read_record(file, header.e_phoff + index * sizeof segment, segment) &&
            segment.p_type == PT_LOAD && segment.p_memsz > machine_memory().count) {
            return true;
        }
    }
    return false;
}

Bytes inherited(__rlimit_resource resource) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    return {limit.rlim_max};
}

[[noreturn]] void blame_inherited_limit(char flag) {
    throw std::runtime_error(
        std::string(
            "the program crashed, perhaps only because the judge was started under a hard `ulimit -") +
        flag + "`; start it from a shell without one");
}

}  // namespace

bool died_for_memory(const RunRequest& request, const Confinement& confinement, const Outcome& outcome,
                     const Usage& peak) {
    if (outcome.exit_code == 0) {
        return false;
    }
    if (outcome.signal == SIGSYS && request.limits.processes == 1) {
        return true;  // see SyscallFilter
    }
    if (confinement.cgroup != nullptr && confinement.cgroup->killed_for_memory()) {
        return true;
    }
    if (outcome.signal == SIGSEGV && globals_exceed_machine(confinement.directory, request.command.front())) {
        return true;
    }
    // Untouched memory is free, but addresses run out. The last look came some time before the end.
    constexpr Bytes half_of_all_addresses{std::uint64_t{1} << 46U};
    const Bytes most_of_stack = std::max(request.limits.memory, Bytes{stack_size(request.limits).count / 2});
    if (peak.address_space > half_of_all_addresses ||
        (outcome.signal == SIGSEGV && peak.stack > most_of_stack)) {
        return true;
    }
    const Bytes stack = inherited(RLIMIT_STACK);
    if (outcome.signal == SIGSEGV && stack < request.limits.memory && outcome.peak_memory >= stack) {
        blame_inherited_limit('s');
    }
    // A refused allocation ends as bad_alloc or as a null pointer.
    for (const auto& [resource, flag] : {std::pair{RLIMIT_AS, 'v'}, {RLIMIT_DATA, 'd'}}) {
        if ((outcome.signal == SIGSEGV || outcome.signal == SIGABRT) &&
            inherited(resource) < machine_memory()) {
            blame_inherited_limit(flag);
        }
    }
    return false;
}

bool reported_memory_error(const RunRequest& request, const Outcome& outcome, int errors) {
    if (outcome.exit_code == 0 || request.runtime.memory_errors.empty()) {
        return false;
    }
    const Bytes size = size_of(errors);
    const Bytes looked_at = std::min(size, searched_for_memory_errors);
    return has_memory_error(request.runtime,
                            read_range(errors, Bytes{size.count - looked_at.count}, looked_at));
}

}  // namespace judge::sandbox
