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
#include "judge/base/text/text.hpp"
#include "judge/contest/request_error.hpp"
#include "judge/contest/storage/backup.hpp"
#include "judge/contest/storage/columns.hpp"
#include "judge/contest/storage/schema.hpp"

namespace judge::contest {
namespace {

[[noreturn]] void refuse_data_directory(const fs::path& directory, const std::system_error& error) {
    throw InputError({.code = "no-data-directory",
                      .message = "cannot keep the contest's data here: " + error.code().message(),
                      .hint = "Give a directory that you can write to with --data.",
                      .file = directory});
}

Descriptor claim_contest_directory(const fs::path& directory) {
    Descriptor lock = claim_directory(directory);
    require_database_files(directory);
    create_database_file(database_in(directory));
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

}  // namespace

void flush_to_disk(const fs::path& path) {
    checked(::fsync(open_file(path, O_RDONLY).get()), "write " + path.native());
}

Descriptor claim_directory(const fs::path& directory) {
    Descriptor lock;
    try {
        if (fs::create_directories(directory)) {
            fs::permissions(directory, fs::perms::owner_all);
        }
        fs::create_directory(directory / packages_folder);
        fs::permissions(directory / packages_folder, fs::perms::owner_all);
        lock = open_file(directory, O_RDONLY | O_DIRECTORY);
    } catch (const std::system_error& error) {
        refuse_data_directory(directory, error);
    }
    if (::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) {
        throw InputError({.code = "data-in-use",
                          .message = "another server is using this data directory",
                          .hint = "Stop it first, or give another directory with --data.",
                          .file = directory});
    }
    return lock;
}

void create_database_file(const fs::path& file) try {
    if (!fs::exists(file)) {
        create_file(file, 0600);
        flush_to_disk(file.parent_path());
    }
} catch (const std::system_error& error) {
    refuse_data_directory(file.parent_path(), error);
}

fs::path database_in(const fs::path& directory) {
    return directory / "contest.db";
}

Store::Store(const fs::path& directory)
    : directory_(fs::absolute(directory)),
      lock_(claim_contest_directory(directory)),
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
    watch_.emplace(database_in(directory_));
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
        const fs::path target =
            directory_ / first_free_name(rescue_folder, "-", [&](const std::string& name) {
                return fs::exists(directory_ / name);
            });
        make_backup(target, [&](const fs::path& copy) {
            copy_records(reader_, copy);
            copy_packages(directory_, copy);
        });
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
    require_room_in(directory_, wanted);
}

void require_room_in(const fs::path& directory, Bytes wanted) {
    if (free_space(directory) < wanted + room_for_verdicts) {
        throw full_disk();
    }
}

fs::path package_file(const fs::path& directory, const std::string& hash) {
    return directory / packages_folder / (hash + ".zip");
}

std::string keep_package(const fs::path& directory, const fs::path& archive) {
    std::string hash = sha256_of_file(archive);
    flush_to_disk(archive);
    fs::rename(archive, package_file(directory, hash));
    flush_to_disk(directory / packages_folder);
    return hash;
}

}  // namespace judge::contest
