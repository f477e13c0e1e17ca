#pragma once

#include <list>
#include <shared_mutex>

#include "judge/contest/jobs/test_file_store.hpp"
#include "judge/queue/dispatcher.hpp"

namespace judge::contest {

// A ZIP archive that a job names by its hash: a package's file, or a source's bytes.
using JobBlob = std::variant<fs::path, std::string>;

// The workers of one server, and what all its contests share in dealing with them. Thread-safe.
class JudgingPool {
public:
    using FindSource = std::function<std::optional<std::string>(const std::string& hash)>;

    JudgingPool(const fs::path& data_directory, Millis worker_silence);

    // Lets workers fetch a contest's sources, until the handle is dropped.
    [[nodiscard]] std::shared_ptr<void> offer_sources(FindSource find);
    // Nothing if there is none, or if `hash` is no hash.
    std::optional<JobBlob> find_blob(const std::string& hash) const;

    // Those of this machine, and of each worker that has joined.
    std::vector<SubmissionLanguage> languages() const;
    std::size_t language_count() const { return language_count_; }
    void add_languages(const std::vector<SubmissionLanguage>& languages);

    TestFileStore test_files;
    queue::WorkerRegistry workers;
    queue::Dispatcher dispatcher;

private:
    fs::path data_directory_;
    mutable std::shared_mutex mutex_;
    std::list<FindSource> sources_;
    std::vector<SubmissionLanguage> languages_;
    std::atomic<std::size_t> language_count_ = 0;
};

}  // namespace judge::contest
