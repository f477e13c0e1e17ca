#include "judge/toolchain/compile/executable.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/toolchain/compile/shortcuts/class_archive.hpp"

namespace judge::toolchain {

sandbox::RunRequest Executable::request(const sandbox::RunLimits& limits) const {
    constexpr std::uint64_t least_heap = 8;        // with less, the JVM does not start
    constexpr std::uint64_t largest_stack = 1024;  // nor with more
    constexpr std::size_t processes_of_a_script = 32;
    sandbox::RunRequest request{
        .command = command, .directory = directory, .limits = limits, .runtime = runtime};
    const std::uint64_t memory = std::max(least_heap, limits.memory.count / mebibytes(1).count);
    const Bytes stack = mebibytes(std::min(memory, largest_stack));
    // One array must fit in the JVM's old generation, so the young one comes on top of the limit.
    constexpr std::uint64_t least_young = 16;
    const std::map<std::string, std::string> sizes{
        {"{memory_mib}", std::to_string(memory)},
        {"{stack_mib}", std::to_string(stack.count / mebibytes(1).count)},
        {"{stack_kib}", std::to_string(stack.count / kibibytes(1).count)},
        {"{stack_bytes}", std::to_string(stack.count)},
        {"{heap_mib}", std::to_string(memory + least_young)},
        {"{young_mib}", std::to_string(std::max(least_young, memory / 40))}};
    for (std::vector<std::string>* words : {&request.command, &request.runtime.environment}) {
        for (std::string& word : *words) {
            word = replace_each(std::move(word), sizes);
        }
    }
    request.limits.memory += runtime_memory;
    if (runtime.shell_tools) {
        request.limits.processes = std::max(limits.processes, processes_of_a_script);
    }
    if (class_archive) {
        class_archive->offer_to(request);
    }
    return request;
}

}  // namespace judge::toolchain
