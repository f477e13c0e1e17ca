#pragma once

#include <set>
#include <shared_mutex>

#include "judge/base/files/temporary_directory.hpp"
#include "judge/contest/contest.hpp"
#include "judge/model/problem.hpp"

namespace judge::web {

constexpr Bytes largest_package = mebibytes(1024);

// The packages of a contest, or of all a site's, for their statements and limits. Nothing in them is run
// here. Thread-safe.
//
// It uses two more folders of the data directory, which can be made again: unpacked/ and judge-scratch/.
class Packages {
public:
    using InUse = std::function<std::set<std::string>()>;

    // `hashes_in_use` gives those that a problem has at present.
    Packages(fs::path data_directory, InUse hashes_in_use);

    // These keep a copy, and throw InputError for a package that is broken or that a contest cannot rank.
    // One that is stored already keeps its hash, however it was zipped this time.
    contest::PackageFacts add_archive(const std::string& problem_id, std::string_view zip);
    contest::PackageFacts add(const std::string& problem_id, const fs::path& directory_or_archive);

    // These read it afresh.
    Problem get(const std::string& problem_id, const std::string& hash);
    contest::PackageFacts facts(const std::string& problem_id, const std::string& hash);
    fs::path archive_of(const std::string& hash) const { return contest::package_file(directory_, hash); }
    const fs::path& scratch() const { return scratch_; }

    // Unpacks again those that have lost files.
    void restore(const std::set<std::string>& hashes);
    // Removes the unpacked packages that no problem has any more. Their archives stay.
    void remove_unused();

private:
    contest::PackageFacts keep(const std::string& problem_id, const fs::path& archive,
                               const std::string& shown_as);
    void unpack(const fs::path& archive, const std::string& hash);
    TemporaryDirectory work_folder(std::string_view prefix) const;
    std::string stored_hash_of(const fs::path& archive) const;
    Problem read(const std::string& problem_id, const std::string& hash);

    fs::path directory_;
    InUse hashes_in_use_;
    fs::path unpacked_;
    fs::path scratch_;
    std::shared_mutex removing_;  // shared by whoever reads or fills unpacked/
    std::mutex mutex_;
    std::set<fs::path> notes_;  // that this run has used
};

std::set<std::string> package_hashes_of(const contest::Contest& contest);

}  // namespace judge::web
