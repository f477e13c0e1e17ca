#pragma once

#include "judge/site/records.hpp"
#include "judge/web/packages.hpp"

namespace judge::web {

// For a package that has just been added. Its keywords become the tags.
site::LibraryProblem library_problem_for(Packages& packages, const std::string& id,
                                         const contest::PackageFacts& facts);

}  // namespace judge::web
