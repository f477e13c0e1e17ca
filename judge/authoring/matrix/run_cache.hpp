#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::authoring {

// What earlier runs of one package's programs gave, kept in the cache. A key is a digest of all that the run
// depends on. Thread-safe.
class RunCache {
public:
    using Record = std::vector<std::string>;

    // Without `reuse` it starts empty, and what is added is still saved.
    RunCache(grading::JudgeContext& context, const Problem& problem, bool reuse);
    RunCache(const RunCache&) = delete;
    RunCache& operator=(const RunCache&) = delete;
    // Saves, also after an interruption.
    ~RunCache();

    std::optional<Record> find(const std::string& key);
    void keep(const std::string& key, Record record);

private:
    void save();

    toolchain::Cache& cache_;
    std::string digest_;
    std::mutex mutex_;
    std::map<std::string, Record> used_;
    std::map<std::string, Record> unused_;
    bool changed_ = false;
};

}  // namespace judge::authoring
