#include "judge/classroom/judging/result_store.hpp"

#include <unistd.h>

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace judge::classroom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Behaviour, symptom, detail)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Run, test, verdict, message, output, behaviour)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failure, verdict, test, message, explanation, source_line, hint,
                                   has_details, input, expected, output, errors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Subtask, name, score)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Judgement, verdict, message, score, compiler_log, runs, subtasks, flags,
                                   disclosed_failure, full_failure, judging_seconds, quickest_run_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NewCase, input, answer)

ResultStore::ResultStore(fs::path directory, bool forgets_earlier) : directory_(std::move(directory)) {
    if (forgets_earlier) {
        fs::remove_all(directory_);
    }
    fs::create_directories(directory_);
}

template <typename Record>
std::optional<Record> ResultStore::find(const std::string& key) const {
    if (directory_.empty() || !fs::is_regular_file(directory_ / key)) {
        return std::nullopt;
    }
    try {
        return nlohmann::json::parse(read_file(directory_ / key)).get<Record>();
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

template <typename Record>
void ResultStore::keep(const std::string& key, const Record& record) const {
    if (directory_.empty()) {
        return;
    }
    // Not synced to the disk, since a record that is lost is made again.
    const fs::path draft = directory_ / fmt::format("draft-{}", ::gettid());
    write_file(draft, nlohmann::json(record).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
               0600);
    fs::rename(draft, directory_ / key);
}

template std::optional<Judgement> ResultStore::find(const std::string&) const;
template std::optional<NewCases> ResultStore::find(const std::string&) const;
template std::optional<RunsByInput> ResultStore::find(const std::string&) const;
template void ResultStore::keep(const std::string&, const Judgement&) const;
template void ResultStore::keep(const std::string&, const NewCases&) const;
template void ResultStore::keep(const std::string&, const RunsByInput&) const;

}  // namespace judge::classroom
