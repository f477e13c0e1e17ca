#pragma once

#include "judge/contest/accounts/people.hpp"
#include "judge/contest/contest.hpp"
#include "judge/contest/import/definition.hpp"

namespace judge::contest {

// Brings a contest into line with its files, all or nothing, and returns the passwords that it generated.
//
// An item is applied only if it differs from what the files said the last time. So an edit to a file takes
// effect at the next start, and what the jury changed on the server outlives a restart.
std::vector<Credentials> seed(Contest& contest, const Definition& definition);

// Whether a directory has defined it, and not only the built-in practice contest.
bool came_from_files(const Contest& contest);

}  // namespace judge::contest
