#pragma once

#include "judge/site/contests/catalogue.hpp"

// The problems that a site's contests and its archive choose from.
namespace judge::site {

// With what the contests make of it.
struct LibraryEntry : LibraryProblem {
    std::vector<ProblemUse> uses{};

    // Until every contest that has it is done with it.
    Time secret_until() const;
    bool is_in_archive(Time now) const { return is_published && secret_until() <= now; }
};

// In the order in which they were added.
std::vector<LibraryProblem> library_problems(const Sql& sql);
std::vector<LibraryEntry> library_of(const Sql& sql);
std::vector<LibraryEntry> usable_problems(const Sql& sql, const User& user);
// These refuse another's as they do one that is missing.
LibraryEntry usable_problem(const Sql& sql, const User& user, const std::string& id);
LibraryProblem managed_problem(const Sql& sql, const User& user, const std::string& id);
std::optional<LibraryProblem> find_problem(const Sql& sql, const std::string& id);
// Of the library and of every contest.
std::set<std::string> packages_in_use(const Sql& sql);

// Adds it, or gives the one with that id this package and name.
void put_library_package(const Sql& sql, const User& actor, const LibraryProblem& problem);
// Stores its tags, and whether it is shared and published.
void edit_library_problem(const Sql& sql, const User& actor, const LibraryProblem& problem);
// Contests keep their copies.
void remove_library_problem(const Sql& sql, const User& actor, const std::string& id);

}  // namespace judge::site
