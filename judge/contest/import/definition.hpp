#pragma once

#include "judge/base/files/files.hpp"
#include "judge/contest/state/records.hpp"

namespace judge::contest {

struct FileLine {
    fs::path file{};
    int line = 0;
};

template <typename Item>
struct Defined {
    Item item;
    FileLine place{};
};

struct DefinedAccount : Account {
    std::string password{};  // empty to generate one
};

// What a contest's directory says. The problems' packages are still to be read.
struct Definition {
    Defined<Settings> settings;
    std::vector<Defined<ContestProblem>> problems;
    std::vector<Group> groups;
    std::vector<Organization> organizations;
    std::vector<Team> teams;
    std::vector<Defined<DefinedAccount>> accounts;
    std::vector<Defined<std::string>> listed_languages{};  // of languages.json, perhaps unknown to us
    bool has_older_problem_list = false;                   // in problemset.yaml or contest.yaml
    std::vector<fs::path> files{};                         // those that were read
    std::vector<std::string> warnings{};                   // of what has no effect
    bool needs_admin = true;                               // not in a site, which has its own
};

// Throws InputError with the file and the line of the first mistake.
Definition read_definition(const fs::path& directory);
// For a server that was given no directory.
Definition practice_definition(const std::vector<std::string>& problem_ids);

[[noreturn]] void refuse_at(const FileLine& place, std::string message, std::string hint);

}  // namespace judge::contest
