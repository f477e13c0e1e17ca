#pragma once

#include <map>

#include "judge/base/time.hpp"
#include "judge/model/submission_language.hpp"

namespace judge::queue {

// A worker's heartbeat, sent twice a second and on taking a ticket.
struct WorkerStatus {
    std::string id{};
    std::string name{};
    std::size_t slots = 0;
    std::vector<SubmissionLanguage> languages{};
    std::map<std::string, std::string> toolchains{};  // by language
    std::vector<std::string> isolation{};
    Millis probe_time{};  // of a fixed piece of work
    std::vector<std::string> attempts{};
    std::string trouble{};  // why it takes no jobs for now
    bool leaving = false;

    // Workers with the same languages share a pool, and take its tickets in turn.
    std::string pool() const;
};

}  // namespace judge::queue
