#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "judge/grading/grader.hpp"
#include "judge/package/archive/archive_writer.hpp"
#include "judge/queue/job.hpp"

namespace judge::worker {

// Writes the server's file with this hash to `destination`. Throws if it cannot.
using Fetch =
    std::function<void(const std::string& hash, const fs::path& destination, const std::stop_token&)>;

// The packages and sources that jobs name, fetched and checked against their hashes. A package is fetched
// once, and kept in the cache. Thread-safe.
class PackageCache {
public:
    PackageCache(grading::JudgeContext& context, Fetch fetch) : context_(context), fetch_(std::move(fetch)) {}

    // With the job's time limit, if it has one.
    Problem problem(const queue::PackageRef& package);
    std::shared_ptr<const grading::Grader> grader(const queue::PackageRef& package,
                                                  grading::Selection selection);
    // So that the next attempt starts afresh.
    void forget(const queue::PackageRef& package);
    // So that the cache may evict what the graders hold.
    void forget_all();
    // Byte for byte as they were sent.
    package::Files files(const queue::SourceRef& source);

private:
    struct CachedGrader {
        std::mutex mutex;
        std::string revision;
        std::shared_ptr<const grading::Grader> grader;
    };

    fs::path fetched(const std::string& hash, const TemporaryDirectory& download);
    CachedGrader& cached_grader(const queue::PackageRef& package, grading::Selection selection);

    grading::JudgeContext& context_;
    Fetch fetch_;
    std::mutex mutex_;
    std::map<std::pair<std::string, grading::Selection>, CachedGrader> graders_;  // by problem
};

}  // namespace judge::worker
