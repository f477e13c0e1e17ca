#include "judge/site/storage/site_backup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/base/text/text.hpp"
#include "judge/contest/storage/backup.hpp"
#include "judge/site/site.hpp"

namespace judge::site {
namespace {

// Adds to `failures` why each could not be copied.
void copy_new_contests(const fs::path& directory, const fs::path& copy, std::vector<std::string>& failures) {
    for (const fs::path& folder : sorted_entries(directory / contests_folder)) {
        const std::string id = folder.filename();
        if (contest::is_identifier(id) && fs::is_directory(folder) &&
            fs::create_directories(contest_directory_in(copy, id))) {
            try {
                contest::copy_records(folder, contest_directory_in(copy, id));
            } catch (const DiagnosedError& error) {
                if (error.diagnostic().code == "disk-full") {
                    throw;
                }
                fs::remove(contest::database_in(contest_directory_in(copy, id)));
                failures.push_back(error.diagnostic().located_message());
            }
        }
    }
}

}  // namespace

void back_up_site(const fs::path& directory, const fs::path& destination) {
    std::vector<std::string> failures;
    contest::make_backup(destination, [&](const fs::path& copy) {
        // The contests first, so that every user whom they name is in the copy. Then those founded meanwhile.
        copy_new_contests(directory, copy, failures);
        SQLite::Database original = contest::open_database(site_database_in(directory));
        contest::copy_database(original, site_database_in(copy));
        copy_new_contests(directory, copy, failures);
        contest::copy_packages(directory, copy);
        // The copies are of different moments, so the list is made again when the backup is first served.
        SQLite::Database copied = contest::open_database(site_database_in(copy));
        try {
            copied.exec("UPDATE contests SET is_stale = 1");
        } catch (const SQLite::Exception& error) {
            contest::throw_database_failure(copied, error);
        }
    });
    if (!failures.empty()) {
        throw JudgeError(
            {.code = "database-failure",
             .message = fmt::format("the backup was made, but lacks {}: {}",
                                    counted(failures.size(), "contest"), fmt::join(failures, "; ")),
             .hint = "Keep an earlier backup too, and copy each such contest's folder back from there.",
             .file = destination});
    }
}

}  // namespace judge::site
