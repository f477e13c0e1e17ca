#pragma once

#include "judge/site/site.hpp"

// The archive is a practice contest with private results that never ends. A problem that is unpublished, or
// that a contest still needs, simply has not opened there yet, so the contest's own rules hide it and all
// that was submitted to it.
namespace judge::site {

constexpr const char* archive_id = "_archive";

// Unless it is there.
void found_archive(Site& site);

using ReadPackage =
    std::function<contest::PackageFacts(const std::string& problem_id, const std::string& hash)>;

// Brings it into line with the library, the contests and the site's settings. One thread at a time.
void update_archive(Site& site, contest::Contest& archive, const ReadPackage& read_package);

}  // namespace judge::site
