#include "judge/contest/store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/base/sha256.hpp"
#include "judge/base/system_call.hpp"
#include "judge/base/temporary_directory.hpp"
#include "judge/contest/columns.hpp"
#include "judge/contest/gzip.hpp"
#include "judge/contest/refusal.hpp"
#include "judge/contest/schema.hpp"

namespace judge::contest {
namespace {

constexpr Bytes room_for_verdicts = mebibytes(16);
constexpr const char* packages_folder = "packages";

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
void keep_record(Database& database, Record& record) {
    const Layout layout = layout_of(record);
    std::vector<SqlValue> values;
    std::vector<std::string> places;
    for (const Column& column : layout.columns) {
        values.push_back(column.value());
        places.push_back(fmt::format("?{}", values.size()));
    }
    const std::vector<const char*> names = names_in(layout);
    database.run(fmt::format("INSERT INTO {} ({}) VALUES ({}) ON CONFLICT (id) DO UPDATE SET ({}) = ({})",
                             layout.table, fmt::join(names, ", "), fmt::join(places, ", "),
                             fmt::join(names.begin() + 1, names.end(), ", "),
                             fmt::join(places.begin() + 1, places.end(), ", ")),
                 values);
}

void load_table(Database& database, Record record, const std::function<void(Record)>& take) {
    const Layout layout = layout_of(record);
    Database::Rows rows = database.query(
        fmt::format("SELECT {} FROM {} ORDER BY rowid", fmt::join(names_in(layout), ", "), layout.table));
    while (rows.next()) {
        for (int place = 0; const Column& column : layout.columns) {
            column.read(rows, place++);
        }
        take(record);
    }
}

}  // namespace

fs::path database_in(const fs::path& directory) {
    return directory / "contest.db";
}

Store::Store(const fs::path& directory)
    : directory_(fs::absolute(directory)),
      lock_(claim_directory(directory)),
      writer_(database_in(directory)),
      reader_(database_in(directory)) {
    migrate(writer_, database_in(directory));
}

void Store::load(const std::function<void(Record)>& take) {
    [&]<typename... Kinds>(const std::variant<Kinds...>*) {
        (load_table(writer_, Kinds{}, take), ...);
    }(static_cast<const Record*>(nullptr));
}

void Store::commit(Batch& batch) {
    Database::Transaction transaction(writer_);
    for (const auto& [hash, zip] : batch.sources) {
        writer_.run("INSERT OR IGNORE INTO sources VALUES (?, ?)", {hash, Blob{zip}});
    }
    for (Record& record : batch.erased) {
        const Layout layout = layout_of(record);
        writer_.run(fmt::format("DELETE FROM {} WHERE id = ?", layout.table),
                    {layout.columns.front().value()});
    }
    for (Record& record : batch.kept) {
        keep_record(writer_, record);
    }
    for (const auto& [ruling, json] : batch.reports) {
        const std::string packed = gzipped(json);
        writer_.run("INSERT INTO reports VALUES (?, ?)", {ruling, Blob{packed}});
    }
    transaction.commit();
}

std::optional<std::string> Store::source(const std::string& hash) {
    const std::scoped_lock lock(reading_);
    Database::Rows rows = reader_.query("SELECT zip FROM sources WHERE hash = ?", {hash});
    return rows.next() ? std::optional(std::string(rows.bytes(0))) : std::nullopt;
}

std::string Store::report(Number ruling) {
    const std::scoped_lock lock(reading_);
    Database::Rows rows = reader_.query("SELECT gzipped_json FROM reports WHERE ruling = ?", {ruling});
    return rows.next() ? gunzipped(rows.bytes(0)) : "";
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
    const fs::path target = fs::absolute(destination / "").parent_path();
    fs::create_directories(target.parent_path());
    const TemporaryDirectory work(target.parent_path(), ".backup-");
    const fs::path copy = work.path() / "data";
    fs::create_directories(copy / packages_folder);
    fs::permissions(copy, fs::perms::owner_all);
    // The database first: a package is in place before any record names it, and stays.
    Database(database_in(directory)).run("VACUUM INTO ?", {database_in(copy).native()});
    fs::permissions(database_in(copy), fs::perms::owner_read | fs::perms::owner_write);
    for (const fs::path& package : sorted_entries(directory / packages_folder)) {
        fs::copy_file(package, copy / packages_folder / package.filename());
    }
    checked(::syncfs(open_file(copy, O_RDONLY).get()), "write the backup");
    fs::rename(copy, target);
    flush_to_disk(target.parent_path());
}

}  // namespace judge::contest
