#pragma once

#include "judge/package/olympiad/task_files.hpp"

namespace judge::package {

// The subtasks of subtasks.json, with the tests in tests/ or else those that gen/data describes. The problem
// must have its programs already. `reference` may be empty.
void read_tps_tests(Problem& problem, const fs::path& reference);

// Refuses a file that is missing.
Yaml load_tps_json(const Problem& problem, const std::string& name);

}  // namespace judge::package
