#pragma once

#include <stop_token>

#include "judge/base/progress.hpp"
#include "judge/sandbox/run.hpp"
#include "judge/toolchain/cache/cache.hpp"
#include "judge/toolchain/compile/compiler.hpp"

namespace judge::grading {

// What it takes to build and run programs. Shared by all the threads of a command.
struct JudgeContext {
    JudgeContext(sandbox::Runner& the_runner, toolchain::Cache& the_cache, Progress& the_progress,
                 std::stop_token the_stop)
        : runner(the_runner),
          cache(the_cache),
          progress(the_progress),
          stop(std::move(the_stop)),
          compiler(runner, cache, progress, stop) {}

    sandbox::Runner& runner;
    toolchain::Cache& cache;
    Progress& progress;
    std::stop_token stop;
    toolchain::Compiler compiler;
};

}  // namespace judge::grading
