#include "judge/service/contest_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/environment.hpp"
#include "judge/base/text.hpp"
#include "judge/package/archive.hpp"
#include "judge/package/reader.hpp"
#include "judge/sandbox/pool.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::service {
namespace {

fs::path find_package(const fs::path& directory, const contest::Defined<contest::ContestProblem>& problem) {
    const std::string& id = problem.item.id;
    const fs::path own = directory / "problems" / id;
    for (const fs::path& archive : {own / (id + ".zip"), fs::path(own) += ".zip", fs::path(own) += ".kpp"}) {
        if (!directory.empty() && package::is_archive(archive) && !fs::exists(own / "problem.yaml")) {
            return archive;
        }
    }
    if (!directory.empty() && fs::exists(own)) {
        return package::read_package(own).directory;
    }
    std::vector<std::string> known;
    for (const Problem& bundled : package::read_all_packages(bundled_data_directory() / "problems")) {
        if (bundled.id == id || std::ranges::count(bundled.aliases, id) > 0) {
            return bundled.directory;
        }
        known.push_back(bundled.id);
    }
    for (const fs::path& entry :
         fs::is_directory(own.parent_path()) ? sorted_entries(own.parent_path()) : std::vector<fs::path>()) {
        known.push_back(entry.stem());
    }
    contest::refuse_at(problem.place,
                       fmt::format("there is no problems/{0}, problems/{0}.zip or bundled problem {0}", id),
                       suggest(id, known));
}

}  // namespace

ContestFiles::ContestFiles(const fs::path& directory) {
    if (directory.empty()) {
        std::vector<std::string> ids;
        for (const Problem& problem : package::read_all_packages(bundled_data_directory() / "problems")) {
            ids.push_back(problem.id);
        }
        definition_ = contest::practice_definition(ids);
    } else {
        sandbox::require_hidden(directory);
        definition_ = contest::read_definition(directory);
    }
    for (const std::string& language : definition_.settings.item.languages) {
        try {
            toolchain::language_named(language);
        } catch (const InputError& error) {
            contest::refuse_at(definition_.settings.place, error.diagnostic().message,
                               error.diagnostic().hint);
        }
    }
    for (const auto& problem : definition_.problems) {
        packages_[problem.item.id] = find_package(directory, problem);
    }
}

contest::Definition ContestFiles::definition(web::Packages& packages) const {
    contest::Definition whole = definition_;
    for (auto& [problem, place] : whole.problems) {
        problem.package = packages.add(problem.id, packages_.at(problem.id));
    }
    return whole;
}

}  // namespace judge::service
