#pragma once

#include "judge/site/site.hpp"

// Who may see and do what on a site. Once someone is let into a contest as a Viewer, contest::View decides.
namespace judge::site {

void require_admin(const User& user);
void require_teacher(const User& user);

// An admin manages everything, and a teacher what they made.
bool manages(const User& user, const UserGroup& group);
bool manages(const User& user, const LibraryProblem& problem);
// Also a teacher whom its owner has made an admin of it.
bool manages(const Sql& sql, const User& user, const ListedContest& contest);

// Those that the user may enter, the latest first.
std::vector<ListedContest> visible_contests(const Sql& sql, const User& user);
std::vector<ListedContest> managed_contests(const Sql& sql, const User& user);
// What the user is in that contest. Nothing if they may not enter it.
std::optional<contest::Viewer> viewer_in(const contest::ContestState& state, const ListedContest& listed,
                                         const User& user);

// Putting a problem into a contest gives its tests and solutions to the jury.
bool may_use(const User& user, const LibraryProblem& problem, bool is_in_archive);

// A teacher may for a plain user whom their roster made, or who joined their group by its code, unless that
// user is on the staff of someone else's contest.
bool may_reset_password(const Sql& sql, const User& actor, const User& user);

}  // namespace judge::site
