#include "judge/site/storage/site_schema.hpp"

#include <array>

namespace judge::site {
namespace {

// Times are milliseconds since 1970 in UTC. An owner_id is empty for what came from files.
//
// A contest's settings here, contest_accounts and contest_problems only repeat what its own database holds.
// While is_stale is set they may be behind it, or it may have work outstanding, so it is opened when the
// server starts.
constexpr const char* first_site_schema = R"(
CREATE TABLE settings (name TEXT, registration INT, code TEXT, archive_needs_login INT) STRICT;
INSERT INTO settings VALUES ('', 0, '', 0);
CREATE TABLE users (
    id TEXT PRIMARY KEY, username TEXT, name_key TEXT UNIQUE, name TEXT, type INT, password_hash TEXT,
    has_registered INT, created_ms INT) STRICT;
CREATE TABLE sessions (id TEXT PRIMARY KEY, user_id TEXT REFERENCES users, expires_ms INT) STRICT;
CREATE INDEX sessions_by_user ON sessions (user_id);
CREATE TABLE groups (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, owner_id TEXT, code TEXT) STRICT;
CREATE TABLE group_members (
    group_id INT REFERENCES groups ON DELETE CASCADE, user_id TEXT REFERENCES users, owner_may_reset INT,
    PRIMARY KEY (group_id, user_id)) STRICT;
CREATE INDEX groups_by_member ON group_members (user_id);
CREATE TABLE contests (
    id TEXT PRIMARY KEY, owner_id TEXT, is_archived INT, is_stale INT, name TEXT, formal_name TEXT, start_ms INT,
    countdown_pause_ms INT, duration_ms INT, freeze_ms INT, thaw_ms INT, penalty_ms INT, scored INT,
    main_group_id TEXT, practice INT, visibility INT) STRICT;
CREATE TABLE contest_groups (
    contest_id TEXT REFERENCES contests ON DELETE CASCADE, group_id INT REFERENCES groups ON DELETE CASCADE,
    PRIMARY KEY (contest_id, group_id)) STRICT;
CREATE TABLE contest_accounts (
    contest_id TEXT REFERENCES contests ON DELETE CASCADE, account_id TEXT, user_id TEXT, own_username TEXT,
    type TEXT, PRIMARY KEY (contest_id, account_id)) STRICT;
CREATE INDEX accounts_by_user ON contest_accounts (user_id, own_username);
CREATE TABLE contest_problems (
    contest_id TEXT REFERENCES contests ON DELETE CASCADE, problem_id TEXT, hash TEXT, name TEXT,
    secret_until_ms INT, PRIMARY KEY (contest_id, problem_id)) STRICT;
CREATE TABLE held_problems (id TEXT PRIMARY KEY) STRICT;
CREATE TABLE removed_problems (id TEXT PRIMARY KEY, name TEXT) STRICT;
CREATE TABLE problems (
    id TEXT PRIMARY KEY, owner_id TEXT, hash TEXT, name TEXT, tags TEXT, is_shared INT, is_published INT) STRICT;
CREATE TABLE seeds (id TEXT PRIMARY KEY, digest TEXT) STRICT;
CREATE TABLE audit (id INTEGER PRIMARY KEY, time_ms INT, username TEXT, action TEXT, detail TEXT) STRICT;
)";

}  // namespace

std::span<const char* const> site_migrations() {
    static constexpr std::array all{first_site_schema};
    return all;
}

}  // namespace judge::site
