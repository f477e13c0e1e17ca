#pragma once

#include <sys/types.h>

#include <optional>

#include "judge/contest/storage/database.hpp"

// SQLite takes a missing or empty file for a new database, and a missing log for an empty one, and it goes on
// writing to files that were deleted. These notice.
namespace judge::contest {

// Before the database is opened, which would destroy the signs. Throws InputError.
void require_database_files(const fs::path& directory);
// Throws InputError if it has fewer changes than were stored in it.
void require_all_changes(SQLite::Database& database, const fs::path& directory);
// For `require_all_changes`, once they are on the disk. A failure only leaves that less strict.
void note_changes(SQLite::Database& database, const fs::path& directory) noexcept;

// The files of an open database.
class DatabaseWatch {
public:
    struct Loss {
        std::string cause;         // without the directory, so that anyone may read it
        bool is_readable = false;  // through a connection that is still open
    };

    explicit DatabaseWatch(const fs::path& database_file);

    std::optional<Loss> look();

private:
    struct File {
        fs::path path;
        ino_t inode = 0;
        off_t size = 0;
    };

    std::vector<File> files_;
};

}  // namespace judge::contest
