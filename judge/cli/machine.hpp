#pragma once

#include <future>
#include <memory>

#include "judge/cli/commands/commands.hpp"
#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"
#include "judge/sandbox/pool.hpp"

namespace judge::cli {

// From JUDGE_CACHE_DIR, or else by the XDG rules.
fs::path cache_directory();
toolchain::Cache open_cache();
// A bundled problem, a directory, or an archive, which is unpacked into the cache. The last two may hold
// loose tests in place of a package.
Problem load_problem(const Invocation& invocation, const std::string& name);

// The cache and the sandbox, set up as the environment and the command line say.
struct Machine {
    explicit Machine(const Invocation& invocation);

    toolchain::Cache cache;
    sandbox::Pool pool;
    grading::JudgeContext context;
};

using StartingMachine = std::future<std::unique_ptr<Machine>>;
// On another thread, since it takes about as long as reading the table of languages and a source.
StartingMachine start_machine(const Invocation& invocation);

}  // namespace judge::cli
