#include "judge/site/site.hpp"

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "judge/contest/accounts/people.hpp"
#include "judge/contest/storage/schema.hpp"
#include "judge/site/access.hpp"
#include "judge/site/storage/site_schema.hpp"

namespace judge::site {
namespace {

constexpr std::array registration_names{"off", "open", "code"};

[[noreturn]] void refuse_lost_site(const fs::path& directory) {
    throw InputError(
        {.code = "lost-database",
         .message = "the site's database is missing, empty or without its log, though this directory has "
                    "held a site",
         .hint = "Put back what is missing, or serve your latest backup with `judge serve --data BACKUP`.",
         .file = site_database_in(directory)});
}

Descriptor claim_site_directory(const fs::path& directory) {
    if (fs::exists(contest::database_in(directory))) {
        throw InputError(
            {.code = "other-contest",
             .message = "the data directory holds a single contest, and not a site",
             .hint = "Give the site another with --data, and bring the contest in with `judge adopt`.",
             .file = directory});
    }
    Descriptor lock = contest::claim_directory(directory);
    const fs::path file = site_database_in(directory);
    // SQLite would take either for a new database, and opening it would destroy the signs.
    const bool is_empty = !fs::exists(file) || fs::is_empty(file);
    const bool lacks_log = fs::exists(file.native() + "-shm") && !fs::exists(file.native() + "-wal");
    if ((is_empty && fs::exists(directory / contest::scratch_folder)) || lacks_log) {
        refuse_lost_site(directory);
    }
    contest::create_database_file(file);
    return lock;
}

}  // namespace

fs::path site_database_in(const fs::path& directory) {
    return directory / "site.db";
}

fs::path contest_directory_in(const fs::path& directory, const std::string& contest_id) {
    return directory / contests_folder / contest_id;
}

Site::Site(const fs::path& directory, contest::Contest::Clock clock)
    : clock_(std::move(clock)),
      directory_(fs::absolute(directory)),
      lock_(claim_site_directory(directory)),
      writer_(contest::open_database(site_database_in(directory))),
      reader_(contest::open_database(site_database_in(directory))) {
    const bool is_new = read([](const Sql& sql) { return !sql.any("SELECT 1 FROM sqlite_schema"); });
    if (is_new && fs::exists(directory / contest::scratch_folder)) {
        refuse_lost_site(directory);
    }
    contest::migrate(writer_, site_database_in(directory), site_migrations());
    fs::create_directory(directory_ / contests_folder);
    read(settings_of);  // opens the log
    watch_.emplace(site_database_in(directory_));
}

std::string Site::trouble() {
    const std::scoped_lock lock(watching_);
    if (const auto loss = watch_ && trouble_.empty() ? watch_->look() : std::nullopt) {
        trouble_ = loss->cause;
        spdlog::error("in {}, {}, so nothing more is stored; stop the server, and serve your latest backup",
                      directory_.native(), trouble_);
    }
    return trouble_;
}

void Site::require_files() {
    if (const std::string cause = trouble(); !cause.empty()) {
        throw RequestError(ErrorKind::busy, fmt::format("the server's {}, so this was not stored", cause),
                           "Tell an admin, who must restore a backup, and then send it again.");
    }
}

void Site::write(const std::function<void(const Sql&)>& change) {
    const std::scoped_lock lock(writing_);
    require_files();
    try {
        SQLite::Transaction transaction(writer_, SQLite::TransactionBehavior::IMMEDIATE);
        change(Sql(writer_, clock_()));
        transaction.commit();
    } catch (const SQLite::Exception& error) {
        contest::throw_database_failure(writer_, error);
    }
    require_files();
}

SiteSettings settings_of(const Sql& sql) {
    const auto read = [](Row row) {
        return SiteSettings{.name = text_in(row, "name"),
                            .registration = value_in<Registration>(row, "registration"),
                            .code = text_in(row, "code"),
                            .archive_needs_login = value_in<bool>(row, "archive_needs_login")};
    };
    return sql.first(read, "SELECT * FROM settings").value_or(SiteSettings());
}

void put_site_settings(const Sql& sql, const User& actor, SiteSettings settings) {
    require_admin(actor);
    settings.name = contest::checked_name(settings.name, "the site's name");
    if (settings.registration == Registration::code && settings.code.empty()) {
        settings.code = generate_password().text;
    }
    sql.run("UPDATE settings SET name = ?, registration = ?, code = ?, archive_needs_login = ?",
            settings.name, settings.registration, settings.code, settings.archive_needs_login);
    log_action(sql, actor, "edit settings",
               fmt::format("{}, registration {}, archive {}", settings.name, name_of(settings.registration),
                           settings.archive_needs_login ? "login" : "public"));
}

const char* name_of(Registration registration) {
    return registration_names.at(static_cast<std::size_t>(registration));
}

Registration registration_named(const std::string& name) {
    return static_cast<Registration>(contest::place_among(registration_names, name, "registration"));
}

void log_action(const Sql& sql, const User& actor, const std::string& action, const std::string& detail) {
    sql.run("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?)", sql.now, actor.username, action, detail);
}

std::vector<contest::AuditEntry> latest_actions(const Sql& sql, Number most) {
    const auto read = [](Row row) {
        return contest::AuditEntry{.id = value_in<Number>(row, "id"),
                                   .time = value_in<Time>(row, "time_ms"),
                                   .username = text_in(row, "username"),
                                   .action = text_in(row, "action"),
                                   .detail = text_in(row, "detail")};
    };
    return sql.all(read, "SELECT * FROM audit ORDER BY id DESC LIMIT ?", most);
}

User the_site() {
    return {.username = "(server)", .type = UserType::admin};
}

}  // namespace judge::site
