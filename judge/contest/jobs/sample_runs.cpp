#include "judge/contest/rules/sample_runs.hpp"

#include <nlohmann/json.hpp>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/json.hpp"

namespace judge::contest {

Job SampleRuns::add(SubmissionRequest entry) {
    const std::string hash = sha256(entry.zip);
    const std::scoped_lock lock(mutex_);
    if (const auto last = by_team_.find(entry.team_id);
        last != by_team_.end() && last->second.report.empty()) {
        throw RequestError(ErrorKind::too_fast, "your last run on the samples is not done",
                           "Wait for its result; you can submit meanwhile.");
    }
    Job job{
        .kind = JobKind::sample_run, .number = ++last_, .team_id = entry.team_id, .language = entry.language};
    by_team_[job.team_id] = {.id = job.number, .entry = std::move(entry), .source_hash = hash};
    return job;
}

void SampleRuns::finish(const Job& job, const JobResult& result) {
    const std::scoped_lock lock(mutex_);
    SampleRun& sample_run = by_team_.at(job.team_id);
    sample_run.report = result.failure.empty() ? result.report : json_text({{"verdict", "JE"}});
    sample_run.entry.zip = std::string();
}

std::optional<SampleRun> SampleRuns::latest(const std::string& team_id) const {
    const std::scoped_lock lock(mutex_);
    const auto found = by_team_.find(team_id);
    return found == by_team_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> SampleRuns::source(const std::string& hash) const {
    const std::scoped_lock lock(mutex_);
    for (const auto& [team_id, sample_run] : by_team_) {
        if (sample_run.source_hash == hash && sample_run.report.empty()) {
            return sample_run.entry.zip;
        }
    }
    return std::nullopt;
}

}  // namespace judge::contest
