#include "judge/toolchain/executable.hpp"

#include <algorithm>

#include "judge/base/text.hpp"

namespace judge::toolchain {

sandbox::RunRequest Executable::request(const sandbox::RunLimits& limits) const {
    constexpr std::uint64_t least_heap = 8;        // with less, the JVM does not start
    constexpr std::uint64_t largest_stack = 1024;  // nor with more
    constexpr std::size_t processes_of_a_script = 32;
    sandbox::RunRequest request{
        .command = command, .directory = directory, .limits = limits, .runtime = runtime};
    const std::uint64_t memory = std::max(least_heap, limits.memory.count / mebibytes(1).count);
    for (std::vector<std::string>* words : {&request.command, &request.runtime.environment}) {
        for (std::string& word : *words) {
            word = replace_all(replace_all(word, "{memory_mib}", std::to_string(memory)), "{stack_mib}",
                               std::to_string(std::min(memory, largest_stack)));
        }
    }
    request.limits.memory += runtime_memory;
    if (runtime.shell_tools) {
        request.limits.processes = std::max(limits.processes, processes_of_a_script);
    }
    return request;
}

}  // namespace judge::toolchain
