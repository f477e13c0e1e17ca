#pragma once

#include "judge/contest/jobs/sample_runs.hpp"

namespace judge::contest {

// A ZIP archive that a job names by its hash: a package's file, or a source's bytes.
using JobBlob = std::variant<fs::path, std::string>;

// Nothing if there is none, or if `hash` is no hash.
std::optional<JobBlob> find_blob(Store& store, const SampleRuns& sample_runs, const std::string& hash);

}  // namespace judge::contest
