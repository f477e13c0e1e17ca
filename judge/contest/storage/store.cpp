#include "judge/contest/storage/store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "judge/base/codecs/gzip.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/files/system_call.hpp"
#include "judge/base/files/temporary_directory.hpp"
#include "judge/contest/request_error.hpp"
#include "judge/contest/storage/columns.hpp"
#include "judge/contest/storage/schema.hpp"

namespace judge::contest {
namespace {

constexpr std::string_view backup_prefix = ".backup-";

void flush_to_disk(const fs::path& path) {
    checked(::fsync(open_file(path, O_RDONLY).get()), "write " + path.native());
}

Descriptor claim_directory(const fs::path& directory) {
    Descriptor lock;
    try {
        if (fs::create_directories(directory)) {
            fs::permissions(directory, fs::perms::owner_all);
        }
        require_database_files(directory);
        fs::create_directory(directory / packages_folder);
        fs::permissions(directory / packages_folder, fs::perms::owner_all);
        // SQLite gives its other files the mode of this one.
        if (!fs::exists(database_in(directory))) {
            create_file(database_in(directory), 0600);
            flush_to_disk(directory);
        }
        lock = open_file(directory, O_RDONLY | O_DIRECTORY);
    } catch (const std::system_error& error) {
        throw InputError({.code = "no-data-directory",
                          .message = "cannot keep the contest's data here: " + error.code().message(),
                          .hint = "Give a directory that you can write to with --data.",
                          .file = directory});
    }
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        throw InputError({.code = "data-in-use",
                          .message = "another server is using this data directory",
                          .hint = "Stop it first, or give another directory with --data.",
                          .file = directory});
    }
    return lock;
}

std::vector<const char*> names_in(const Layout& layout) {
    std::vector<const char*> names;
    names.reserve(layout.columns.size());
    for (const Column& column : layout.columns) {
        names.push_back(column.name);
    }
    return names;
}

// An update keeps the row's place, which a replacement would not. It leaves the id alone, since even setting
// the same one makes SQLite search every table that refers to this one.
std::string upsert_sql(const Layout& layout) {
    std::vector<std::string> places;
    while (places.size() < layout.columns.size()) {
        places.push_back(fmt::format("?{}", places.size() + 1));
    }
    const std::vector<const char*> names = names_in(layout);
    return fmt::format("INSERT INTO {} ({}) VALUES ({}) ON CONFLICT (id) DO UPDATE SET ({}) = ({})",
                       layout.table, fmt::join(names, ", "), fmt::join(places, ", "),
                       fmt::join(names.begin() + 1, names.end(), ", "),
                       fmt::join(places.begin() + 1, places.end(), ", "));
}

template <typename Key>
void insert_blob(SQLite::Statement& insert, const Key& key, const std::string& bytes) {
    insert.bind(1, key);
    insert.bindNoCopy(2, bytes.data(), static_cast<int>(bytes.size()));
    insert.exec();
}

template <typename Key>
std::optional<std::string> select_blob(const SQLite::Database& database, const char* sql,
                                       const Key& key) try {
    SQLite::Statement select(database, sql);
    select.bind(1, key);
    return select.executeStep() ? std::optional(select.getColumn(0).getString()) : std::nullopt;
} catch (const SQLite::Exception& error) {
    throw_database_failure(database, error);
}

void load_table(SQLite::Database& database, Record record, const std::function<void(Record)>& take) try {
    const Layout layout = layout_of(record);
    SQLite::Statement rows(database, fmt::format("SELECT {} FROM {} ORDER BY rowid",
                                                 fmt::join(names_in(layout), ", "), layout.table));
    while (rows.executeStep()) {
        for (int place = 0; const Column& column : layout.columns) {
            column.read(rows.getColumn(place++));
        }
        take(record);
    }
} catch (const SQLite::Exception& error) {
    throw_database_failure(database, error);
}

// A backup holds a lock on its folder from before it puts anything there.
void remove_interrupted_backups(const fs::path& parent) {
    std::error_code ignored;
    for (const fs::path& folder : fs::directory_iterator(parent, ignored)) {
        const std::string name = folder.filename();
        if (!name.starts_with(backup_prefix) || name.size() != backup_prefix.size() + 6 ||
            !fs::exists(folder / "data" / packages_folder, ignored)) {
            continue;
        }
        const Descriptor lock = try_open_at(AT_FDCWD, folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
        if (lock && ::flock(lock.get(), LOCK_EX | LOCK_NB) == 0) {
            fs::remove_all(folder / "data", ignored);
            fs::remove(folder, ignored);
        }
    }
}

void copy_data(SQLite::Database& database, const fs::path& directory, const fs::path& target) try {
    remove_interrupted_backups(target.parent_path());
    const TemporaryDirectory work(target.parent_path(), backup_prefix);
    const Descriptor lock = open_file(work.path(), O_RDONLY | O_DIRECTORY);
    checked(::flock(lock.get(), LOCK_EX), "lock " + work.path().native());
    const fs::path copy = work.path() / "data";
    fs::create_directories(copy / packages_folder);
    fs::permissions(copy, fs::perms::owner_all);
    // The database first: a package is in place before any record names it, and stays.
    note_changes(database, copy);
    SQLite::Statement vacuum(database, "VACUUM INTO ?");
    vacuum.bind(1, database_in(copy).native());
    vacuum.exec();
    fs::permissions(database_in(copy), fs::perms::owner_read | fs::perms::owner_write);
    for (const fs::path& package : sorted_entries(directory / packages_folder)) {
        fs::copy_file(package, copy / packages_folder / package.filename());
    }
    checked(::syncfs(open_file(copy, O_RDONLY).get()), "write the backup");
    fs::rename(copy, target);
    flush_to_disk(target.parent_path());
} catch (const SQLite::Exception& error) {
    throw_database_failure(database, error);
}

}  // namespace

fs::path database_in(const fs::path& directory) {
    return directory / "contest.db";
}

Store::Store(const fs::path& directory)
    : directory_(fs::absolute(directory)),
      lock_(claim_directory(directory)),
      writer_(open_database(database_in(directory))),
      reader_(open_database(database_in(directory))) {
    require_all_changes(writer_, directory_);
    migrate(writer_, database_in(directory));
    note_changes(writer_, directory_);
    // Reading makes the reader open the log, which it must have for a rescue.
    try {
        reader_.exec("PRAGMA user_version");
    } catch (const SQLite::Exception& error) {
        throw_database_failure(reader_, error);
    }
    watch_.emplace(directory_);
}

std::string Store::trouble() {
    const std::scoped_lock lock(watching_);
    if (const auto loss = watch_ && trouble_.empty() ? watch_->look() : std::nullopt) {
        trouble_ = loss->cause;
        spdlog::error("in {}, {}, so nothing more is stored; stop the server, and serve your latest backup",
                      directory_.native(), trouble_);
        if (loss->is_readable) {
            rescue();
        }
    }
    return trouble_;
}

void Store::rescue() {
    try {
        const std::scoped_lock lock(reading_);
        fs::path target = directory_ / rescue_folder;
        for (int number = 2; fs::exists(target); ++number) {
            target = directory_ / fmt::format("{}-{}", rescue_folder, number);
        }
        copy_data(reader_, directory_, target);
        spdlog::warn("all that was stored is saved as a backup in {}", target.native());
    } catch (const std::exception& error) {
        spdlog::error("cannot save what the open database holds: {}", error.what());
    }
}

void Store::require_files() {
    if (const std::string cause = trouble(); !cause.empty()) {
        throw RequestError(ErrorKind::busy, fmt::format("the server's {}, so this was not stored", cause),
                           "Tell the jury, who must restore a backup, and then send it again.");
    }
}

void Store::load(const std::function<void(Record)>& take) {
    [&]<typename... Kinds>(const std::variant<Kinds...>*) {
        (load_table(writer_, Kinds{}, take), ...);
    }(static_cast<const Record*>(nullptr));
}

SQLite::Statement& Store::prepared(const std::string& sql) {
    SQLite::Statement& statement = statements_.try_emplace(sql, writer_, sql).first->second;
    statement.tryReset();  // reset() would throw the failure of its last use again
    return statement;
}

void Store::commit(Batch& batch) try {
    require_files();
    SQLite::Transaction transaction(writer_, SQLite::TransactionBehavior::IMMEDIATE);
    for (const auto& [hash, zip] : batch.sources) {
        insert_blob(prepared("INSERT OR IGNORE INTO sources VALUES (?, ?)"), hash, zip);
    }
    for (Record& record : batch.erased) {
        const Layout layout = layout_of(record);
        SQLite::Statement& erase = prepared(fmt::format("DELETE FROM {} WHERE id = ?", layout.table));
        layout.columns.front().bind(erase, 1);
        erase.exec();
    }
    for (Record& record : batch.kept) {
        const Layout layout = layout_of(record);
        SQLite::Statement& upsert = prepared(upsert_sql(layout));
        for (int place = 1; const Column& column : layout.columns) {
            column.bind(upsert, place++);
        }
        upsert.exec();
    }
    for (const auto& [judgement, json] : batch.reports) {
        insert_blob(prepared("INSERT INTO reports VALUES (?, ?)"), judgement, gzipped(json));
    }
    transaction.commit();
    require_files();
    note_changes(writer_, directory_);
} catch (const SQLite::Exception& error) {
    throw_database_failure(writer_, error);
}

std::optional<std::string> Store::source(const std::string& hash) {
    const std::scoped_lock lock(reading_);
    return select_blob(reader_, "SELECT zip FROM sources WHERE hash = ?", hash);
}

std::string Store::report(Number judgement) {
    const std::scoped_lock lock(reading_);
    const auto packed = select_blob(reader_, "SELECT gzipped_json FROM reports WHERE ruling = ?", judgement);
    return packed ? gunzipped(*packed) : "";
}

void Store::require_room(Bytes wanted) const {
    if (free_space(directory_) < wanted + room_for_verdicts) {
        throw full_disk();
    }
}

fs::path Store::package_file(const std::string& hash) const {
    return directory_ / packages_folder / (hash + ".zip");
}

std::string Store::keep_package(const fs::path& archive) const {
    std::string hash = sha256_of_file(archive);
    flush_to_disk(archive);
    fs::rename(archive, package_file(hash));
    flush_to_disk(directory_ / packages_folder);
    return hash;
}

void back_up(const fs::path& directory, const fs::path& destination) {
    require_database_files(directory);
    if (!fs::exists(database_in(directory))) {
        throw InputError(
            {.code = "no-data-directory",
             .message = "there is no contest's data here",
             .hint = "Name the server's data directory with --data; it printed that when it started.",
             .file = directory});
    }
    if (fs::exists(destination)) {
        throw InputError({.code = "cannot-write",
                          .message = "this exists already, and a backup overwrites nothing",
                          .hint = "Give a new name.",
                          .file = destination});
    }
    SQLite::Database database = open_database(database_in(directory));
    require_all_changes(database, directory);
    const fs::path target = fs::absolute(destination / "").parent_path();
    fs::create_directories(target.parent_path());
    copy_data(database, directory, target);
}

}  // namespace judge::contest
