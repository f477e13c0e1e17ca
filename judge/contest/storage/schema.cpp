#include "judge/contest/storage/schema.hpp"

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>

#include <array>

#include "judge/base/diagnostic.hpp"

namespace judge::contest {
namespace {

constexpr std::int64_t application_id = 0x4A554447;  // "JUDG"

// Times are milliseconds since 1970 in UTC, and lists are JSON.
constexpr const char* first_schema = R"(
CREATE TABLE settings (
    id TEXT PRIMARY KEY, name TEXT, formal_name TEXT, start_ms INT, countdown_pause_ms INT, duration_ms INT,
    freeze_ms INT, penalty_ms INT, scored INT, best_per_group INT, practice INT, languages TEXT,
    submissions_per_minute INT, connections INT, idle_limit_ms INT, worker_silence_ms INT, thaw_ms INT,
    finalized_ms INT, paused INT) STRICT;
CREATE TABLE languages (id TEXT PRIMARY KEY, code TEXT, name TEXT, extensions TEXT) STRICT;
CREATE TABLE problems (
    id TEXT PRIMARY KEY, label TEXT, ordinal INT, name TEXT, time_limit_ms INT, rgb TEXT, color TEXT,
    package_hash TEXT, package_name TEXT, package_time_limit_ms INT, memory_limit_bytes INT,
    output_limit_bytes INT, code_limit_bytes INT, tests INT, scoring INT, max_score REAL, submit_answer INT,
    languages TEXT) STRICT;
CREATE TABLE groups (id TEXT PRIMARY KEY, name TEXT) STRICT;
CREATE TABLE organizations (id TEXT PRIMARY KEY, name TEXT, formal_name TEXT, country TEXT) STRICT;
CREATE TABLE teams (
    id TEXT PRIMARY KEY, label TEXT, name TEXT, icpc_id TEXT, organization_id TEXT, group_ids TEXT,
    hidden INT, disqualified INT) STRICT;
CREATE TABLE accounts (
    id TEXT PRIMARY KEY, username TEXT, name TEXT, type TEXT, team_id TEXT, password_hash TEXT) STRICT;
CREATE TABLE sessions (id TEXT PRIMARY KEY, account_id TEXT, expires_ms INT) STRICT;
CREATE TABLE sources (hash TEXT PRIMARY KEY, zip BLOB NOT NULL) STRICT;
CREATE TABLE submissions (
    id INTEGER PRIMARY KEY, team_id TEXT REFERENCES teams, problem_id TEXT REFERENCES problems, language TEXT,
    entry_point TEXT, source_hash TEXT REFERENCES sources, time_ms INT, ruling INT) STRICT;
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY, submission INT REFERENCES submissions, rejudge INT, overridden_by TEXT,
    verdict TEXT, score REAL, group_scores TEXT, flags TEXT, edition TEXT, longest_run_ms INT, started_ms INT,
    ended_ms INT, applied INT, reviewed INT) STRICT;
CREATE UNIQUE INDEX judged_once ON rulings (submission, rejudge) WHERE overridden_by = '';
CREATE TABLE reports (ruling INTEGER PRIMARY KEY, gzipped_json BLOB NOT NULL) STRICT;
CREATE TABLE clarifications (
    id INTEGER PRIMARY KEY, from_team_id TEXT, to_team_ids TEXT, to_group_ids TEXT, reply_to INT,
    problem_id TEXT, text TEXT, time_ms INT) STRICT;
CREATE TABLE rejudges (
    id INTEGER PRIMARY KEY, reason TEXT, started_by TEXT, time_ms INT, submissions TEXT, state INT) STRICT;
CREATE TABLE audit (id INTEGER PRIMARY KEY, time_ms INT, username TEXT, action TEXT, detail TEXT) STRICT;
CREATE TABLE changes (id INTEGER PRIMARY KEY, topic INT, subject TEXT, audience INT) STRICT;
CREATE TABLE findings (id TEXT PRIMARY KEY, ok INT, time_limit_ms INT, report TEXT, time_ms INT) STRICT;
CREATE TABLE seeds (id TEXT PRIMARY KEY, digest TEXT) STRICT;
)";

constexpr const char* second_schema = R"(
ALTER TABLE settings ADD main_group_id TEXT;
ALTER TABLE problems ADD forbids_lookup_tables INT;
CREATE TABLE package_versions (
    id TEXT PRIMARY KEY, username TEXT, time_ms INT, is_candidate INT, was_used INT, problem_id TEXT,
    label TEXT, ordinal INT, name TEXT, time_limit_ms INT, rgb TEXT, color TEXT, package_hash TEXT,
    package_name TEXT, package_time_limit_ms INT, memory_limit_bytes INT, output_limit_bytes INT,
    code_limit_bytes INT, tests INT, scoring INT, max_score REAL, submit_answer INT, languages TEXT,
    forbids_lookup_tables INT) STRICT;
ALTER TABLE clarifications ADD author TEXT;
ALTER TABLE clarifications ADD quote TEXT;
ALTER TABLE rejudges ADD skipped_unjudged TEXT;
ALTER TABLE rejudges ADD skipped_overridden TEXT;
ALTER TABLE rejudges ADD skipped_in_rejudge TEXT;
ALTER TABLE settings ADD gold_medals INT;
ALTER TABLE settings ADD silver_medals INT;
ALTER TABLE settings ADD bronze_medals INT;
ALTER TABLE settings ADD awarded_ranks INT;
ALTER TABLE settings ADD group_winners INT DEFAULT 1;
ALTER TABLE settings ADD honorable_mention INT;
ALTER TABLE settings ADD printed_pages INT DEFAULT 50;
ALTER TABLE teams ADD location TEXT;
CREATE TABLE balloons (id TEXT PRIMARY KEY, state INT, runner TEXT) STRICT;
CREATE TABLE printouts (
    id INTEGER PRIMARY KEY, team_id TEXT, filename TEXT, text_hash TEXT REFERENCES sources, pages INT,
    time_ms INT, state INT, handled_by TEXT) STRICT;
ALTER TABLE groups ADD icpc_id TEXT;
ALTER TABLE organizations ADD icpc_id TEXT;
ALTER TABLE teams ADD registered_name TEXT;
)";

constexpr const char* third_schema = R"(
ALTER TABLE settings ADD visibility INT;
ALTER TABLE settings ADD private_results INT;
ALTER TABLE settings ADD upsolving INT;
ALTER TABLE settings ADD personal_duration_ms INT;
ALTER TABLE problems ADD opens_ms INT;
ALTER TABLE problems ADD deadline_ms INT;
ALTER TABLE problems ADD late_until_ms INT;
ALTER TABLE problems ADD late_factor REAL;
ALTER TABLE problems ADD attempts INT;
ALTER TABLE package_versions ADD opens_ms INT;
ALTER TABLE package_versions ADD deadline_ms INT;
ALTER TABLE package_versions ADD late_until_ms INT;
ALTER TABLE package_versions ADD late_factor REAL;
ALTER TABLE package_versions ADD attempts INT;
ALTER TABLE accounts ADD user_id TEXT;
ALTER TABLE accounts ADD is_from_group INT;
ALTER TABLE submissions ADD kind INT;
CREATE TABLE participations (
    id TEXT PRIMARY KEY, kind INT, start_ms INT, extra_time_ms INT, extensions_ms TEXT) STRICT;
)";

}  // namespace

std::span<const char* const> migrations() {
    static constexpr std::array all{first_schema, second_schema, third_schema};
    return all;
}

void migrate(SQLite::Database& database, const fs::path& file, std::span<const char* const> steps) try {
    if (database.execAndGet("PRAGMA application_id").getInt64() != application_id &&
        database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt64() > 0) {
        throw InputError({.code = "foreign-database",
                          .message = "this database belongs to another program",
                          .hint = "Give another directory with --data.",
                          .file = file});
    }
    const auto version = static_cast<std::size_t>(database.execAndGet("PRAGMA user_version").getInt64());
    if (version > steps.size()) {
        throw InputError({.code = "newer-database",
                          .message = fmt::format("the database has version {}, and this judge reads up to {}",
                                                 version, steps.size()),
                          .hint = "Upgrade judge. The database was left as it is.",
                          .file = file});
    }
    database.exec("PRAGMA journal_mode = WAL");
    if (version == steps.size()) {
        return;
    }
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    for (const char* step : steps.subspan(version)) {
        database.exec(step);
    }
    database.exec(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, steps.size()));
    transaction.commit();
} catch (const SQLite::Exception& error) {
    throw_database_failure(database, error);
}

}  // namespace judge::contest
