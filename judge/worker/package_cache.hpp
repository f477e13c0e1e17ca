#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "judge/grading/grader.hpp"
#include "judge/queue/job.hpp"

namespace judge::worker {

// Writes the server's file with this hash to `destination`. Throws if it cannot.
using Fetch =
    std::function<void(const std::string& hash, const fs::path& destination, const std::stop_token&)>;

// The packages and sources that tickets name: fetched once, checked against their hashes, and kept in the
// cache. Thread-safe.
class PackageCache {
public:
    PackageCache(grading::JudgeContext& context, Fetch fetch) : context_(context), fetch_(std::move(fetch)) {}

    // With the ticket's time limit, if it has one.
    Problem problem(const contest::Ticket& ticket);
    std::shared_ptr<const grading::Grader> grader(const contest::Ticket& ticket,
                                                  grading::Selection selection);
    // So that the next attempt starts afresh.
    void forget(const contest::Ticket& ticket);
    // So that the cache may evict what the graders hold.
    void forget_all();
    // A directory that holds the submitted files.
    toolchain::Cache::Entry source(const contest::Ticket& ticket);

private:
    struct Kept {
        std::mutex mutex;
        std::string revision;
        std::shared_ptr<const grading::Grader> grader;
    };

    toolchain::Cache::Entry fetched(std::string_view kind, const std::string& hash,
                                    const std::function<void(const fs::path&, const fs::path&)>& unpack);
    Kept& kept(const contest::Ticket& ticket, grading::Selection selection);

    grading::JudgeContext& context_;
    Fetch fetch_;
    std::mutex mutex_;
    std::map<std::pair<std::string, grading::Selection>, Kept> graders_;  // by problem
};

}  // namespace judge::worker
