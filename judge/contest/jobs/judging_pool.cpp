#include "judge/contest/jobs/judging_pool.hpp"

#include <algorithm>

#include "judge/contest/storage/store.hpp"

namespace judge::contest {

JudgingPool::JudgingPool(const fs::path& data_directory, Millis worker_silence)
    : test_files(data_directory),
      workers(worker_silence, [this](const queue::WorkerStatus& worker) { add_languages(worker.languages); }),
      dispatcher(workers),
      data_directory_(data_directory) {}

std::shared_ptr<void> JudgingPool::offer_sources(FindSource find) {
    const std::scoped_lock lock(mutex_);
    const auto place = sources_.insert(sources_.end(), std::move(find));
    return {nullptr, [this, place](void*) {
                const std::scoped_lock erasing(mutex_);
                sources_.erase(place);
            }};
}

std::optional<JobBlob> JudgingPool::find_blob(const std::string& hash) const {
    if (hash.size() != 64 || hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return std::nullopt;
    }
    if (const fs::path package = package_file(data_directory_, hash); fs::exists(package)) {
        return JobBlob(package);
    }
    const std::shared_lock lock(mutex_);
    for (const FindSource& find : sources_) {
        if (std::optional<std::string> zip = find(hash)) {
            return JobBlob(std::move(*zip));
        }
    }
    return std::nullopt;
}

std::vector<SubmissionLanguage> JudgingPool::languages() const {
    const std::shared_lock lock(mutex_);
    return languages_;
}

void JudgingPool::add_languages(const std::vector<SubmissionLanguage>& languages) {
    const std::scoped_lock lock(mutex_);
    for (const SubmissionLanguage& language : languages) {
        if (std::ranges::count(languages_, language.id, &SubmissionLanguage::id) == 0) {
            languages_.push_back(language);
        }
    }
    language_count_ = languages_.size();
}

}  // namespace judge::contest
