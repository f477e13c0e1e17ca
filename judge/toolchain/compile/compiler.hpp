#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "judge/base/progress.hpp"
#include "judge/model/grade_report.hpp"
#include "judge/model/program.hpp"
#include "judge/sandbox/run.hpp"
#include "judge/toolchain/cache/cache.hpp"
#include "judge/toolchain/compile/executable.hpp"
#include "judge/toolchain/compile/installation.hpp"
#include "judge/toolchain/compile/shortcuts/shortcuts.hpp"

namespace judge::toolchain {

struct Build {
    Compilation compilation;
    std::optional<Executable> executable;
};

// Another way to build C or C++, in order to watch the program run. It is linked dynamically, with symbols.
struct Instrumentation {
    std::vector<std::string> flags{};        // after the language's own
    std::vector<std::string> later_flags{};  // after those, and not for the precompiled header
    std::string support{};                   // a source to link in, valid as both C and C++
    bool precompiles = false;                // whether it is worth a precompiled header of its own
};

// Compiles in the sandbox, through the cache. Thread-safe.
class Compiler {
public:
    Compiler(sandbox::Runner& runner, Cache& cache, Progress& progress, std::stop_token stop);

    // A program that does not compile is a value. A machine that cannot compile is an exception.
    Build build(const Program& program, const Limits& limits);
    // Only for a language with `gcc_shortcuts`.
    Build build(Program program, const Limits& limits, const Instrumentation& instrumentation);
    // Throws JudgeError if it is not installed.
    const Installation& installation(const Language& language);
    void put_off_shortcuts() { shortcuts_.put_off(); }

private:
    // The quick one takes shortcuts, which must never cost a program its verdict.
    enum class Manner { quick, tolerant };

    Cache::Entry support_object(const Language& language, const Instrumentation& instrumentation);
    void require_working(const Language& language);
    Build build_as(const Program& program, const Limits& limits, const Instrumentation* instrumentation);
    Compilation compile_or_blame_machine(const Program& program, const Limits& limits,
                                         const fs::path& destination, const Instrumentation* instrumentation);
    Compilation compile(const Program& program, const Limits& limits, const fs::path& destination,
                        Manner manner, const Instrumentation* instrumentation);

    sandbox::Runner& runner_;
    Cache& cache_;
    Progress& progress_;
    std::stop_token stop_;
    std::mutex mutex_;
    std::map<std::string, Installation> installations_;
    Shortcuts shortcuts_;
};

}  // namespace judge::toolchain
