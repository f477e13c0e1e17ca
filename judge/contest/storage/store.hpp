#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "judge/contest/state/records.hpp"
#include "judge/contest/storage/database.hpp"
#include "judge/contest/storage/database_loss.hpp"

namespace judge::contest {

constexpr const char* packages_folder = "packages";
constexpr const char* scratch_folder = "judge-scratch";
constexpr const char* rescue_folder = "rescued";
// With less than this free, nothing new is accepted.
constexpr Bytes room_for_verdicts = mebibytes(16);

// What one transaction writes.
struct Batch {
    std::vector<Record> kept;
    std::vector<Record> erased;
    std::map<std::string, std::string> sources;  // by hash
    std::map<Number, std::string> reports;       // by judgement
};

// A contest's data directory, held by one process at a time.
//
//   contest.db           all records, sources and reports
//   contest.changes      how far the database had come, to tell if it has lost anything
//   packages/<hash>.zip  every package that the contest has had
//   rescued/             a backup, made if the database is deleted while it is open
class Store {
public:
    // Makes it if need be. Throws InputError if another server has it, or its database was lost.
    explicit Store(const fs::path& directory);

    // In the order in which they were first kept.
    void load(const std::function<void(Record)>& take);
    // All or nothing, and on the disk when it returns. One thread at a time.
    void commit(Batch& batch);

    // These may be called from any thread.
    // What has happened to the database's files, if anything has. From then on every commit is refused.
    std::string trouble();
    std::optional<std::string> source(const std::string& hash);
    // JSON; empty if there is none.
    std::string report(Number judgement);
    void require_room(Bytes wanted) const;

    const fs::path& directory() const { return directory_; }

private:
    void require_files();
    void rescue();
    SQLite::Statement& prepared(const std::string& sql);

    fs::path directory_;
    Descriptor lock_;
    SQLite::Database writer_;
    std::map<std::string, SQLite::Statement> statements_;  // the writer's, by their SQL
    std::mutex reading_;
    SQLite::Database reader_;
    std::mutex watching_;
    std::optional<DatabaseWatch> watch_;
    std::string trouble_;
};

fs::path database_in(const fs::path& directory);
// Makes the directory if need be, and holds it against other servers. Throws InputError.
Descriptor claim_directory(const fs::path& directory);
// If it is missing: empty and private, since SQLite gives its other files the mode of this one.
void create_database_file(const fs::path& file);
void flush_to_disk(const fs::path& path);
// Refuses unless, after `wanted`, enough is left for the verdicts of what was accepted before.
void require_room_in(const fs::path& directory, Bytes wanted);

// In the data directory of a contest, or of the site whose contests share their packages.
fs::path package_file(const fs::path& directory, const std::string& hash);
// Moves an archive on the same disk into place for good, and returns its hash.
std::string keep_package(const fs::path& directory, const fs::path& archive);

}  // namespace judge::contest
