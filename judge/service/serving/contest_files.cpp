#include "judge/service/serving/contest_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/storage/store.hpp"
#include "judge/package/archive/archive.hpp"
#include "judge/package/loose/test_search.hpp"
#include "judge/package/reader.hpp"
#include "judge/service/daemon.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::service {
namespace {

// Empty if there is none.
fs::path package_in(const fs::path& folder, const std::string& id) {
    const fs::path own = folder / id;
    for (const fs::path& archive : {own / (id + ".zip"), fs::path(own) += ".zip", fs::path(own) += ".kpp"}) {
        if (package::is_archive(archive) && !package::has_manifest(own)) {
            return archive;
        }
    }
    return fs::exists(own) ? own : fs::path();
}

// BAPCtools and PC2 keep packages beside contest.yaml, where a folder may also be something else.
fs::path own_package(const fs::path& directory, const std::string& id) {
    if (fs::path usual = package_in(directory / "problems", id); !usual.empty()) {
        return usual;
    }
    const fs::path beside = package_in(directory, id);
    const bool is_package = package::is_archive(beside) ||
                            (!beside.empty() && package::has_manifest(beside)) ||
                            fs::exists(beside / "data/secret");
    return is_package ? beside : fs::path();
}

// Empty if there is none. A contest's own comes first, then its site's, and then a bundled one.
fs::path find_package(const fs::path& directory, const std::string& id, bool is_in_library) {
    if (const fs::path own = directory.empty() ? fs::path() : own_package(directory, id); !own.empty()) {
        return package::is_archive(own) ? own : package::read_package(own).directory;
    }
    if (is_in_library) {
        return {};
    }
    for (const Problem& bundled : package::read_all_packages(bundled_data_directory() / "problems")) {
        if (bundled.id == id || std::ranges::count(bundled.aliases, id) > 0) {
            return bundled.directory;
        }
    }
    return {};
}

std::vector<fs::path> entries_if_any(const fs::path& folder) {
    return fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>();
}

std::vector<std::string> package_names(const fs::path& directory) {
    std::vector<std::string> names;
    for (const Problem& bundled : package::read_all_packages(bundled_data_directory() / "problems")) {
        names.push_back(bundled.id);
    }
    for (const fs::path& entry : entries_if_any(directory / "problems")) {
        names.push_back(entry.stem());
    }
    return names;
}

// Nobody expects these to define anything.
bool is_bystander(const fs::path& entry) {
    const std::string name = lower_case(entry.filename().native());
    std::error_code unreadable;
    return name.starts_with('.') || name.starts_with("readme") || name.starts_with("license") ||
           name == default_data_folder || fs::exists(contest::database_in(entry), unreadable);
}

}  // namespace

ContestFiles::ContestFiles(const fs::path& directory, std::map<std::string, std::string> library)
    : library_(std::move(library)) {
    if (directory.empty()) {
        std::vector<std::string> ids;
        for (const Problem& problem : package::read_all_packages(bundled_data_directory() / "problems")) {
            ids.push_back(problem.id);
        }
        definition_ = contest::practice_definition(ids);
    } else {
        require_private_path(directory);
        definition_ = contest::read_definition(directory);
    }
    for (const std::string& warning : definition_.warnings) {
        spdlog::warn("{}", warning);
    }
    choose_languages();
    find_packages(directory);
    if (!directory.empty()) {
        warn_of_unused_files(directory);
    }
}

void ContestFiles::choose_languages() {
    std::vector<std::string>& chosen = definition_.settings.item.languages;
    for (const std::string& language : chosen) {
        try {
            toolchain::language_named(language);
        } catch (const InputError& error) {
            contest::refuse_at(definition_.settings.place, error.diagnostic().message,
                               error.diagnostic().hint);
        }
    }
    for (const auto& [language, place] : definition_.listed_languages) {
        try {
            chosen.push_back(toolchain::language_named(language).id);
        } catch (const InputError& error) {
            // An empty choice would offer every language.
            if (chosen.empty() && &language == &definition_.listed_languages.back().item) {
                contest::refuse_at(place, error.diagnostic().message, error.diagnostic().hint);
            }
            spdlog::warn("{}:{}: the language {} is left out, since it cannot be judged here",
                         place.file.native(), place.line, printable_line(language));
        }
    }
}

void ContestFiles::find_packages(const fs::path& directory) {
    for (const auto& [problem, place] : definition_.problems) {
        const std::string missing =
            fmt::format("there is no problems/{0}, problems/{0}.zip or bundled problem {0}", problem.id);
        if (const fs::path found = find_package(directory, problem.id, library_.contains(problem.id));
            !found.empty() || library_.contains(problem.id)) {
            packages_[problem.id] = found;
        } else if (definition_.has_older_problem_list) {
            // The judges that write such a list take their packages by upload.
            spdlog::warn("{}:{}: {}, so it is left out until it is uploaded", place.file.native(), place.line,
                         missing);
        } else {
            contest::refuse_at(place, missing, suggest(problem.id, package_names(directory)));
        }
    }
    std::erase_if(definition_.problems, [&](const auto& it) { return !packages_.contains(it.item.id); });
}

void ContestFiles::warn_of_unused_files(const fs::path& directory) const {
    std::set<fs::path> used(definition_.files.begin(), definition_.files.end());
    used.insert(directory / "problems");
    for (const auto& [id, found] : packages_) {
        const fs::path own = own_package(directory, id);
        used.insert({own, own.parent_path()});
    }
    std::vector<std::string> unused;
    for (const fs::path& folder : {directory, directory / "problems"}) {
        for (const fs::path& entry : entries_if_any(folder)) {
            if (!used.contains(entry) && !is_bystander(entry)) {
                unused.push_back(printable_line(entry.lexically_relative(directory).native()));
            }
        }
    }
    if (!unused.empty()) {
        spdlog::warn("{}: {} no effect: {}", directory.native(),
                     unused.size() == 1 ? "this file has" : "these files have", fmt::join(unused, ", "));
    }
    if (std::ranges::any_of(unused, [](const std::string& name) {
            return name.ends_with(".tsv") || name.ends_with(".csv");
        })) {
        spdlog::warn("a roster in TSV or CSV is imported on the jury's pages");
    }
}

contest::Definition ContestFiles::definition(web::Packages& packages) const {
    contest::Definition whole = definition_;
    for (auto& [problem, place] : whole.problems) {
        const fs::path& file = packages_.at(problem.id);
        problem.package = file.empty() ? packages.facts(problem.id, library_.at(problem.id))
                                       : packages.add(problem.id, file);
    }
    return whole;
}

}  // namespace judge::service
