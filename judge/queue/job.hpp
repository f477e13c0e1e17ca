#pragma once

#include "judge/contest/state/records.hpp"

namespace judge::contest {

enum class JobKind {
    prepare,     // make a problem's tests, time limit, statement and samples
    judge,       // a submission, perhaps for a rejudge
    sample_run,  // a team's program on the samples
    language,    // try a compiler
    preflight,   // verify a package
};

// Work that the contest waits for. It is not stored: the records show what is still to do.
struct Job {
    JobKind kind = JobKind::judge;
    std::string subject{};  // a problem's revision, or a language
    Number number = 0;      // of a submission or a trial
    Number rejudge = 0;
    std::string team_id{};
    std::string language{};  // that a worker must have; empty if any will do

    auto operator<=>(const Job&) const = default;
};

std::string_view name_of(JobKind kind);

// One attempt at a job, with all that a worker needs to know.
struct Ticket {
    std::string attempt{};
    JobKind kind = JobKind::judge;
    std::string problem_id{};
    std::string package_hash{};
    std::optional<Millis> time_limit{};
    std::string source_hash{};
    std::string language{};
    std::string entry_point{};
};

struct JobResult {
    std::string attempt{};
    std::string worker{};
    std::string report{};      // JSON; may be empty after a failure
    std::string failure{};     // why the job failed, if it did
    bool handed_back = false;  // the worker was at fault, and not the job
};

// Sent twice a second, and on taking a ticket.
struct WorkerStatus {
    std::string id{};
    std::string name{};
    std::size_t slots = 0;
    std::vector<Language> languages{};
    std::map<std::string, std::string> toolchains{};  // by language
    std::vector<std::string> isolation{};
    Millis probe_time{};  // of a fixed piece of work
    std::vector<std::string> attempts{};
    std::string trouble{};  // why it takes no jobs for now
    bool leaving = false;

    // Workers with the same languages share a pool, and take its tickets in turn.
    std::string pool() const;
};

}  // namespace judge::contest
