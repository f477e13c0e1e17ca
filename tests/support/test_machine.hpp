#pragma once

#include "judge/grading/run/judge_context.hpp"
#include "judge/sandbox/pool.hpp"

namespace judge::test {

// In the build directory, so that tests do not compile the same program twice.
fs::path shared_cache_directory();

// The real sandbox, with two slots, and a real cache.
struct TestMachine {
    explicit TestMachine(const fs::path& cache_directory = shared_cache_directory(),
                         sandbox::WantedLayers wanted = {});

    std::stop_source stop;
    Progress progress;
    toolchain::Cache cache;
    sandbox::Pool pool;
    grading::JudgeContext context;
};

// A C++ program of one file.
Program program_of(std::string_view source, std::string name = "a.cpp");

}  // namespace judge::test
