#pragma once

#include "judge/contest/import/definition.hpp"
#include "judge/site/records.hpp"

namespace judge::site {

struct DefinedUser {
    User user{};
    std::string password{};  // empty to generate one
};

// What is missing is left to the pages.
struct DefinedProblem {
    std::string id{};
    std::optional<bool> is_published{};
    std::optional<bool> is_shared{};
    std::optional<std::vector<std::string>> tags{};
};

// What site.yaml, accounts.yaml and problems.yaml say.
struct SiteDefinition {
    SiteSettings settings{};
    contest::Settings limits{};  // only those that are the whole server's
    std::vector<DefinedUser> users{};
    std::vector<contest::Defined<DefinedProblem>> problems{};
};

bool is_site_directory(const fs::path& directory);
// Throws InputError with the file and the line of the first mistake.
SiteDefinition read_site_definition(const fs::path& directory);

}  // namespace judge::site
