#include "judge/contest/storage/backup.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/system_call.hpp"
#include "judge/base/files/temporary_directory.hpp"
#include "judge/contest/storage/store.hpp"

namespace judge::contest {
namespace {

constexpr std::string_view backup_prefix = ".backup-";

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

void require_contest_data(const fs::path& directory) {
    require_database_files(directory);
    if (!fs::exists(database_in(directory))) {
        throw InputError(
            {.code = "no-data-directory",
             .message = "there is no contest's data here",
             .hint = "Name the server's data directory with --data; it printed that when it started.",
             .file = directory});
    }
}

}  // namespace

void make_backup(const fs::path& destination, const std::function<void(const fs::path&)>& fill) {
    if (fs::exists(destination)) {
        throw InputError({.code = "cannot-write",
                          .message = "this exists already, and a backup overwrites nothing",
                          .hint = "Give a new name.",
                          .file = destination});
    }
    const fs::path target = fs::absolute(destination / "").parent_path();
    fs::create_directories(target.parent_path());
    remove_interrupted_backups(target.parent_path());
    const TemporaryDirectory work(target.parent_path(), backup_prefix);
    const Descriptor lock = open_file(work.path(), O_RDONLY | O_DIRECTORY);
    checked(::flock(lock.get(), LOCK_EX), "lock " + work.path().native());
    const fs::path copy = work.path() / "data";
    fs::create_directories(copy / packages_folder);
    fs::permissions(copy, fs::perms::owner_all);
    fill(copy);
    checked(::syncfs(open_file(copy, O_RDONLY).get()), "write the backup");
    fs::rename(copy, target);
    flush_to_disk(target.parent_path());
}

void copy_database(SQLite::Database& database, const fs::path& file) try {
    SQLite::Statement vacuum(database, "VACUUM INTO ?");
    vacuum.bind(1, file.native());
    vacuum.exec();
    fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
} catch (const SQLite::Exception& error) {
    throw_database_failure(database, error);
}

void copy_records(SQLite::Database& database, const fs::path& copy) {
    note_changes(database, copy);
    copy_database(database, database_in(copy));
}

void copy_records(const fs::path& directory, const fs::path& copy) {
    require_contest_data(directory);
    SQLite::Database database = open_database(database_in(directory));
    require_all_changes(database, directory);
    copy_records(database, copy);
}

void copy_packages(const fs::path& from, const fs::path& to) {
    if (!fs::exists(from / packages_folder)) {
        return;
    }
    for (const fs::path& package : sorted_entries(from / packages_folder)) {
        // In two steps, since a site may be serving from there.
        if (const fs::path target = to / packages_folder / package.filename(); !fs::exists(target)) {
            const TemporaryDirectory work(to, ".package-");
            fs::copy_file(package, work.path() / "package");
            flush_to_disk(work.path() / "package");
            fs::rename(work.path() / "package", target);
        }
    }
}

void back_up(const fs::path& directory, const fs::path& destination) {
    require_contest_data(directory);
    make_backup(destination, [&](const fs::path& copy) {
        copy_records(directory, copy);
        copy_packages(directory, copy);
    });
}

}  // namespace judge::contest
