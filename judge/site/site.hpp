#pragma once

#include <mutex>

#include "judge/contest/contest.hpp"
#include "judge/site/records.hpp"
#include "judge/site/storage/sql.hpp"

// A site: many contests on one set of accounts.
//
// Each contest stays a Contest with a database of its own, which alone says who has which role in it. site.db
// has the users, their groups and the problem library, and lists the contests, so that none has to be open to
// be found. The archive is one more contest, whose problems follow the library. access.hpp decides who may
// see and do what.
//
//   site.db              the site's own records
//   contests/<id>/       a contest's data directory, without packages
//   packages/<hash>.zip  the packages of them all
namespace judge::site {

constexpr const char* contests_folder = "contests";

fs::path site_database_in(const fs::path& directory);
fs::path contest_directory_in(const fs::path& directory, const std::string& contest_id);

// A site's data directory, held by one process at a time. Thread-safe, and readers do not wait for the disk.
class Site {
public:
    // Makes it if need be. Throws InputError if another server has it, or its database was lost.
    explicit Site(const fs::path& directory, contest::Contest::Clock clock = wall_clock);

    // Neither may call the site again, or write to a contest.
    template <typename Look>
    auto read(Look look) {
        const std::scoped_lock lock(reading_);
        try {
            return look(Sql(reader_, clock_()));
        } catch (const SQLite::Exception& error) {
            contest::throw_database_failure(reader_, error);
        }
    }
    // All or nothing, and on the disk when it returns.
    void write(const std::function<void(const Sql&)>& change);

    // What has happened to the database's files, if anything has. From then on nothing is stored.
    std::string trouble();
    Time now() const { return clock_(); }
    const contest::Contest::Clock& clock() const { return clock_; }
    const fs::path& directory() const { return directory_; }

private:
    void require_files();

    contest::Contest::Clock clock_;
    fs::path directory_;
    Descriptor lock_;
    std::mutex writing_;
    SQLite::Database writer_;
    std::mutex reading_;
    SQLite::Database reader_;
    std::mutex watching_;
    std::optional<contest::DatabaseWatch> watch_;
    std::string trouble_;
};

SiteSettings settings_of(const Sql& sql);
// A new code is made if registration needs one and it is empty.
void put_site_settings(const Sql& sql, const User& actor, SiteSettings settings);
const char* name_of(Registration registration);
Registration registration_named(const std::string& name);

void log_action(const Sql& sql, const User& actor, const std::string& action, const std::string& detail);
// Newest first.
std::vector<contest::AuditEntry> latest_actions(const Sql& sql, Number most);
// For what the server does by itself.
User the_site();

}  // namespace judge::site
