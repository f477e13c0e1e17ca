#include "judge/contest/storage/database_loss.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstdlib>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/system_call.hpp"
#include "judge/contest/storage/store.hpp"

namespace judge::contest {
namespace {

constexpr const char* change_count_file = "contest.changes";
constexpr const char* log_file = "contest.db-wal";
constexpr const char* log_index_file = "contest.db-shm";

bool has_content(const fs::path& file) {
    std::error_code missing;
    return fs::file_size(file, missing) > 0 && !missing;
}

// Each of these is made only once the database has its tables.
bool has_held_contest(const fs::path& directory) {
    std::error_code missing;
    const auto is_package = [](const fs::path& file) {
        return file.extension() == ".zip" && file.stem().native().size() == 64;
    };
    return fs::exists(directory / change_count_file, missing) ||
           fs::exists(directory / scratch_folder, missing) ||
           std::ranges::any_of(fs::directory_iterator(directory / packages_folder, missing), is_package);
}

std::int64_t changes_in(SQLite::Database& database) {
    return database.execAndGet("SELECT max(id) FROM changes").getInt64();
}

[[noreturn]] void refuse_loss(const fs::path& directory, std::string cause, const std::string& last_resort) {
    fs::path rescued = directory / rescue_folder;
    for (int number = 2; fs::exists(directory / fmt::format("{}-{}", rescue_folder, number)); ++number) {
        rescued = directory / fmt::format("{}-{}", rescue_folder, number);
    }
    throw InputError(
        {.code = "lost-database",
         .message = std::move(cause),
         .hint = fmt::format("Put back what is missing, or serve your latest backup with `judge serve "
                             "--data BACKUP`{}. {}",
                             fs::exists(rescued) ? "; the server saved one as " + rescued.native() : "",
                             last_resort),
         .file = database_in(directory)});
}

constexpr const char* start_anew = "For a new contest, give another directory with --data.";

std::string go_on_without() {
    return fmt::format("To go on without what is lost, remove {} and any {}.", change_count_file,
                       log_index_file);
}

}  // namespace

void require_database_files(const fs::path& directory) {
    const fs::path file = database_in(directory);
    if (!has_content(file) && (has_held_contest(directory) || has_content(directory / log_file))) {
        refuse_loss(directory,
                    fmt::format("the database is {}, though this directory has held a contest",
                                fs::exists(file) ? "empty" : "missing"),
                    start_anew);
    }
    // SQLite makes the index after the log, and removes it first.
    if (has_content(directory / log_index_file) && !fs::exists(directory / log_file)) {
        refuse_loss(directory, fmt::format("{}, which holds the latest changes, is missing", log_file),
                    go_on_without());
    }
}

void require_all_changes(SQLite::Database& database, const fs::path& directory) try {
    // The note first, since a server may be adding to both.
    const Descriptor note = try_open_at(AT_FDCWD, directory / change_count_file, O_RDONLY);
    const std::int64_t stored =
        note ? std::strtoll(read_up_to(note.get(), Bytes{32}).c_str(), nullptr, 10) : 0;
    if (database.execAndGet("PRAGMA user_version").getInt64() == 0) {
        if (has_held_contest(directory)) {
            refuse_loss(
                directory,
                fmt::format("the database holds no contest, though this directory has held one; {} may "
                            "have been lost",
                            log_file),
                start_anew);
        }
    } else if (stored > 0 && changes_in(database) < stored) {
        refuse_loss(
            directory,
            fmt::format("the database has only {} of the {} changes that were stored; {} was lost, or this "
                        "is an older copy",
                        changes_in(database), stored, log_file),
            go_on_without());
    }
} catch (const SQLite::Exception& error) {
    throw_database_failure(database, error);
}

void note_changes(SQLite::Database& database, const fs::path& directory) noexcept {
    try {
        // In place, which a full disk allows.
        write_all(open_file(directory / change_count_file, O_WRONLY | O_CREAT, 0600).get(),
                  fmt::format("{:020}\n", changes_in(database)));
    } catch (const std::exception& error) {
        spdlog::debug("cannot note the number of changes: {}", error.what());
    }
}

// By name only: closing a descriptor of our own would release SQLite's locks.
DatabaseWatch::DatabaseWatch(const fs::path& database_file) {
    for (const fs::path& path : {database_file, fs::path(database_file) += "-wal"}) {
        struct stat status{};
        checked(::stat(path.c_str(), &status), "find " + path.native());
        files_.push_back({.path = path, .inode = status.st_ino, .size = status.st_size});
    }
}

std::optional<DatabaseWatch::Loss> DatabaseWatch::look() {
    std::optional<Loss> loss;
    for (File& file : files_) {
        const std::string name = file.path.filename();
        struct stat status{};
        const bool is_found = ::stat(file.path.c_str(), &status) == 0;
        if (!is_found && errno != ENOENT && errno != ENOTDIR) {
            continue;
        }
        if (!is_found || status.st_ino != file.inode) {
            loss = loss.value_or(Loss{.cause = name + (is_found ? " was replaced" : " was deleted or moved"),
                                      .is_readable = true});
        } else if (std::exchange(file.size, status.st_size) > status.st_size) {
            // As we use it, SQLite never shortens either.
            return Loss{.cause = name + " was emptied or cut short"};
        }
    }
    return loss;
}

}  // namespace judge::contest
