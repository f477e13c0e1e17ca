#pragma once

#include "judge/contest/rules/submitting.hpp"

namespace judge::contest {

// A run on the samples, which counts for nothing.
struct SampleRun {
    Number id = 0;
    SubmissionRequest entry{};
    std::string source_hash{};
    std::string report{};  // JSON; empty while it waits
};

// Each team's latest trial, in memory only. Thread-safe.
class SampleRuns {
public:
    // Takes the place of the team's last one. Refuses while that is unfinished.
    Job add(SubmissionRequest entry);
    void finish(const Job& job, const JobResult& result);

    std::optional<SampleRun> latest(const std::string& team_id) const;
    std::optional<std::string> source(const std::string& hash) const;

private:
    mutable std::mutex mutex_;
    std::map<std::string, SampleRun> by_team_;
    Number last_ = 0;
};

}  // namespace judge::contest
