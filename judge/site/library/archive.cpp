#include "judge/site/library/archive.hpp"

#include <spdlog/spdlog.h>

#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/settings.hpp"
#include "judge/site/contests/founding.hpp"
#include "judge/site/library/library.hpp"

namespace judge::site {
namespace {

using Problems = std::map<std::string, contest::ContestProblem>;

// Every problem that it has or should have. None is removed, so that what people solved is kept.
Problems wanted_problems(Problems problems, const std::vector<LibraryEntry>& library,
                         const ReadPackage& read_package) {
    for (auto& [id, problem] : problems) {
        problem.terms.opens = contest::distant_future;
    }
    for (const LibraryEntry& entry : library) {
        if (!entry.is_published) {
            continue;
        }
        const Number ordinal = std::ssize(problems);
        contest::ContestProblem problem =
            problems.contains(entry.id)
                ? problems.at(entry.id)
                : contest::ContestProblem{
                      .id = entry.id, .label = std::to_string(ordinal + 1), .ordinal = ordinal};
        try {
            problem.package =
                problem.package.hash == entry.hash ? problem.package : read_package(entry.id, entry.hash);
        } catch (const std::exception& error) {
            spdlog::error("the problem {} is left out of the archive: {}", entry.id, error.what());
            continue;
        }
        problem.terms.opens = entry.secret_until();
        problems[entry.id] = std::move(problem);
    }
    return problems;
}

}  // namespace

void found_archive(Site& site) {
    if (site.read([](const Sql& sql) { return find_contest(sql, archive_id).has_value(); })) {
        return;
    }
    create_contest(site, the_site(),
                   {.settings = {.id = archive_id,
                                 .name = "Archive",
                                 .schedule = {.start = site.now(), .duration = std::chrono::years(500)},
                                 .scored = true,
                                 .practice = true,
                                 .private_results = true,
                                 .printed_pages = 0}});
}

void update_archive(Site& site, contest::Contest& archive, const ReadPackage& read_package) {
    const auto [site_settings, library] =
        site.read([](const Sql& sql) { return std::pair(settings_of(sql), library_of(sql)); });
    const Problems present = archive.read({}, [](const contest::View& view) {
        Problems problems;
        for (const contest::ContestProblem& problem : view.state.problems.all()) {
            problems.emplace(problem.id, problem);
        }
        return problems;
    });
    const Problems wanted = wanted_problems(present, library, read_package);
    const auto visibility =
        site_settings.archive_needs_login ? contest::Visibility::login : contest::Visibility::everyone;
    archive.write(contest::the_server(), [&](contest::Transaction& transaction) {
        contest::Settings settings = transaction.settings();
        settings.visibility = visibility;
        contest::edit_settings(transaction, settings);
        for (const auto& [id, problem] : wanted) {
            if (const auto old = present.find(id); old == present.end() ||
                                                   old->second.terms != problem.terms ||
                                                   old->second.revision() != problem.revision()) {
                contest::put_problem(transaction, problem);
            }
        }
    });
}

}  // namespace judge::site
