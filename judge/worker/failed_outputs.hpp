#pragma once

#include "judge/worker/package_cache.hpp"

namespace judge::worker {

// So many failed tests of a report have their difference, and their whole output on the server.
constexpr std::size_t most_tests_in_full = 3;

// The whole outputs of a submission's first failed tests, which a second run might not give again.
// Thread-safe.
class FailedOutputs {
public:
    explicit FailedOutputs(const Problem& problem) : problem_(problem) {}

    // As a grading::OutputSink.
    void add(const TestResult& result, int output);
    // Sends those that are not whole in the report, and names them there. A failure is only logged.
    void upload(PackageCache& packages, JudgingReport& report);

private:
    const Problem& problem_;
    std::mutex mutex_;
    std::map<std::size_t, std::string> outputs_;  // by ordinal
};

}  // namespace judge::worker
