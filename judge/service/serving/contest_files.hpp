#pragma once

#include "judge/contest/import/definition.hpp"
#include "judge/web/packages.hpp"

namespace judge::service {

// A contest's directory with its packages, all read and found sound.
class ContestFiles {
public:
    // Without a directory, the practice contest. Throws InputError with the file and the line of a mistake.
    // In a site, `library` has the hash of each problem that the contest may name besides its own.
    explicit ContestFiles(const fs::path& directory, std::map<std::string, std::string> library = {});

    // Keeps a copy of each package.
    contest::Definition definition(web::Packages& packages) const;

private:
    void choose_languages();
    void find_packages(const fs::path& directory);
    void warn_of_unused_files(const fs::path& directory) const;

    std::map<std::string, std::string> library_;
    contest::Definition definition_;
    std::map<std::string, fs::path> packages_;  // by problem; empty for one of the library
};

}  // namespace judge::service
