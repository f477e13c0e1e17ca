#include "judge/contest/jobs/blobs.hpp"

namespace judge::contest {

std::optional<JobBlob> find_blob(Store& store, const SampleRuns& sample_runs, const std::string& hash) {
    if (hash.size() != 64 || hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return std::nullopt;
    }
    if (fs::exists(store.package_file(hash))) {
        return JobBlob(store.package_file(hash));
    }
    std::optional<std::string> zip = store.source(hash);
    if (!zip) {
        zip = sample_runs.source(hash);
    }
    return zip ? std::optional(JobBlob(std::move(*zip))) : std::nullopt;
}

}  // namespace judge::contest
