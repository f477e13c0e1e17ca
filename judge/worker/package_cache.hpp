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

// Gives the server a file that has this hash. Throws if it cannot.
using Upload = std::function<void(const std::string& hash, std::string_view content, const std::stop_token&)>;

// How files that are too large for a message travel.
struct ServerFiles {
    Fetch fetch;
    Upload upload;
};

// The packages and sources that jobs name, fetched and checked against their hashes. A package is fetched
// once, and kept in the cache. Thread-safe.
class PackageCache {
public:
    PackageCache(grading::JudgeContext& context, ServerFiles server)
        : context_(context), server_(std::move(server)) {}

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
    std::string content(const std::string& hash);
    // Returns its hash.
    std::string upload(std::string_view file_content) const;

private:
    // All that a grader depends on, since contests may give one id to different problems.
    struct GraderKey {
        std::string problem_id;
        std::string hash;
        std::optional<Millis> time_limit;
        grading::Selection selection;

        friend auto operator<=>(const GraderKey&, const GraderKey&) = default;
    };
    struct CachedGrader {
        std::uint64_t last_use = 0;
        std::mutex mutex;
        std::shared_ptr<const grading::Grader> grader;
    };

    fs::path fetched(const std::string& hash, const TemporaryDirectory& download) const;
    std::shared_ptr<CachedGrader> cached_grader(const queue::PackageRef& package,
                                                grading::Selection selection);

    grading::JudgeContext& context_;
    ServerFiles server_;
    std::mutex mutex_;
    std::map<GraderKey, std::shared_ptr<CachedGrader>> graders_;
    std::uint64_t uses_ = 0;
};

}  // namespace judge::worker
