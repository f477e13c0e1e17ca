#pragma once

#include "judge/contest/contest.hpp"
#include "judge/contest/rules/submitting.hpp"
#include "judge/queue/job_source.hpp"

namespace judge::contest {

constexpr const char* sample_run_category = "trial";

constexpr Bytes largest_own_input = mebibytes(4);

struct SampleRunRequest {
    SubmissionRequest program{};
    std::optional<std::string> input{};  // in place of the samples
    std::string tag{};                   // the sender's own, by which it can tell what was run
};

// A run on the samples or on the team's own input, which counts for nothing.
struct SampleRun {
    Number id = 0;
    std::string problem_id{};
    std::string revision{};  // of the problem
    std::string tag{};
    bool has_own_input = false;
    // Null while it waits. On the samples it has only a report.
    std::shared_ptr<const queue::InputRun> result{};
};

// Each team's latest sample run, in memory only. Thread-safe. It takes one subscriber.
class SampleRuns final : public queue::JobSource {
public:
    explicit SampleRuns(Contest& contest) : contest_(contest) {}

    std::shared_ptr<void> subscribe(Subscriber subscriber) override;
    // Called with the team's id. Set it before the first run starts.
    void on_done(std::function<void(const std::string&)> tell) { on_done_ = std::move(tell); }

    // Takes the place of the team's last one, and is refused while that is unfinished.
    Number start(const Viewer& viewer, SampleRunRequest request);
    std::optional<SampleRun> latest(const std::string& team_id) const;
    // The archive or the input of a run that is unfinished.
    std::optional<std::string> source(const std::string& hash) const;

private:
    class RunTask;

    struct TeamRun {
        SampleRun run;
        std::map<std::string, std::string> files;  // by hash; dropped when the run is done
    };

    void finish(const std::string& team_id, queue::InputRun result);
    void notify(const queue::SourceUpdate& update);

    Contest& contest_;
    std::function<void(const std::string&)> on_done_ = [](const std::string&) {};

    std::mutex subscriber_mutex_;
    Subscriber subscriber_;

    mutable std::mutex mutex_;
    std::map<std::string, TeamRun> by_team_;
    Number last_ = 0;
};

}  // namespace judge::contest
