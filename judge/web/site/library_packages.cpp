#include "judge/web/site/library_packages.hpp"

#include "judge/package/keywords.hpp"

namespace judge::web {

site::LibraryProblem library_problem_for(Packages& packages, const std::string& id,
                                         const contest::PackageFacts& facts) {
    return {.id = id,
            .hash = facts.hash,
            .name = facts.name,
            .tags = package::keywords_of(packages.get(id, facts.hash))};
}

}  // namespace judge::web
