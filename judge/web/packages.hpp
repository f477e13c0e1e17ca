#pragma once

#include "judge/contest/store.hpp"
#include "judge/model/problem.hpp"
#include "judge/web/memo.hpp"

namespace judge::web {

constexpr Bytes largest_package = mebibytes(1024);

// The contest's packages, for their statements and limits. Nothing in them is run here. Thread-safe.
//
// It uses two more folders of the data directory, which can be made again: unpacked/ and judge-scratch/.
class Packages {
public:
    explicit Packages(contest::Store& store);

    // These keep a copy, and throw InputError for a package that is broken or that a contest cannot rank.
    contest::PackageFacts add_archive(const std::string& problem_id, std::string_view zip);
    contest::PackageFacts add(const std::string& problem_id, const fs::path& directory_or_archive);

    std::shared_ptr<const Problem> get(const std::string& problem_id, const std::string& hash);
    const fs::path& scratch() const { return scratch_; }

private:
    contest::PackageFacts keep(const std::string& problem_id, const fs::path& archive,
                               const std::string& shown_as);
    void unpack(const fs::path& archive, const std::string& hash) const;

    contest::Store& store_;
    fs::path unpacked_;
    fs::path scratch_;
    Memo problems_;
};

}  // namespace judge::web
