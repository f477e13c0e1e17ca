#pragma once

#include "judge/contest/import/definition.hpp"
#include "judge/web/packages.hpp"

namespace judge::service {

// A contest's directory with its packages, all read and found sound.
class ContestFiles {
public:
    // Without a directory, the practice contest. Throws InputError with the file and the line of a mistake.
    explicit ContestFiles(const fs::path& directory);

    // Keeps a copy of each package.
    contest::Definition definition(web::Packages& packages) const;

private:
    void choose_languages();
    void find_packages(const fs::path& directory);
    void warn_of_unused_files(const fs::path& directory) const;

    contest::Definition definition_;
    std::map<std::string, fs::path> packages_;  // by problem
};

}  // namespace judge::service
