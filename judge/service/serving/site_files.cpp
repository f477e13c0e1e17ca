#include "judge/service/serving/site_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/contest/import/seeding.hpp"
#include "judge/package/archive/archive.hpp"
#include "judge/package/names.hpp"
#include "judge/service/daemon.hpp"
#include "judge/service/serving/contest_files.hpp"
#include "judge/site/contests/founding.hpp"
#include "judge/site/import/site_seeding.hpp"
#include "judge/site/library/archive.hpp"
#include "judge/site/library/library.hpp"
#include "judge/web/site/library_packages.hpp"

namespace judge::service {
namespace {

// Of the names, sizes and times of its files.
std::string fingerprint_of(const fs::path& file_or_folder) {
    Digest digest;
    const auto add = [&](const fs::path& file) {
        digest.add(fmt::format("{} {} {}", file.lexically_relative(file_or_folder).native(),
                               fs::file_size(file), fs::last_write_time(file).time_since_epoch().count()));
    };
    if (!fs::is_directory(file_or_folder)) {
        add(file_or_folder);
        return digest.hex();
    }
    const auto is_passed_over = [](std::string_view name) {
        return is_hidden(name) || name == default_data_folder;
    };
    for (const fs::path& file : list_files(file_or_folder, is_passed_over, package::most_package_files)) {
        add(file_or_folder / file);
    }
    return digest.hex();
}

// Folders, and with `takes_archives` also archives.
std::vector<fs::path> items_in(const fs::path& folder, bool takes_archives) {
    std::vector<fs::path> items = fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>();
    std::erase_if(items, [&](const fs::path& it) {
        return is_hidden(it.filename().native()) ||
               !(fs::is_directory(it) || (takes_archives && package::is_archive(it)));
    });
    return items;
}

// Returns whether it succeeded.
bool reporting_failure(web::SiteServices& services, const std::string& subject,
                       const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        services.contests.report_trouble(subject, error);
        return false;
    }
}

std::string stored_seed_of(site::Site& site, const std::string& id) {
    return site.read([&](const site::Sql& sql) { return site::stored_seed(sql, id); });
}

void seed_package(web::SiteServices& services, const std::string& id, const fs::path& package,
                  bool is_bundled) {
    const std::string seed = "package/" + id;
    const std::string fingerprint = (is_bundled ? "bundled " : "") + fingerprint_of(package);
    const std::string before = stored_seed_of(services.site, seed);
    if (before == fingerprint) {
        return;
    }
    const auto known = services.site.read([&](const site::Sql& sql) { return site::find_problem(sql, id); });
    const bool was_bundled = before.starts_with("bundled ");
    // A bundled one that was removed or replaced does not come back with a new version of the judge.
    if (is_bundled && (known ? !known->owner_id.empty() || !was_bundled : !before.empty())) {
        return;
    }
    if (known && !known->owner_id.empty()) {
        contest::refuse_at({.file = package}, "a problem that was uploaded on the pages has this id",
                           "Rename one of them.");
    }
    contest::require_identifier(id, "a problem's id");
    web::Packages& packages = services.server.packages;
    site::LibraryProblem problem = web::library_problem_for(packages, id, packages.add(id, package));
    problem.is_shared = is_bundled;
    services.site.write([&](const site::Sql& sql) {
        // What takes a bundled problem's place may well be secret.
        if (known && was_bundled && !is_bundled) {
            site::remove_library_problem(sql, site::the_site(), id);
        }
        site::put_library_package(sql, site::the_site(), problem);
        site::store_seed(sql, seed, fingerprint);
    });
}

// For a contest that cannot be read: every word of its definition that could be a problem's id.
void add_possible_ids(const fs::path& folder, std::set<std::string>& ids) {
    for (const fs::path& file : sorted_entries(folder)) {
        const std::string stem = file.stem();
        if (fs::is_regular_file(file) && (stem == "contest" || stem == "problems" || stem == "problemset")) {
            std::ranges::copy_if(split(read_text_file(file), " \t\r\n,:\"'{}[]#"),
                                 std::inserter(ids, ids.end()), contest::is_identifier);
        }
    }
}

class ContestSeeder {
public:
    explicit ContestSeeder(web::SiteServices& services) : services_(services), site_(services.site) {
        for (const site::LibraryProblem& problem : site_.read(site::library_problems)) {
            library_[problem.id] = problem.hash;
        }
    }

    void seed(const fs::path& folder) {
        const std::string name = folder.filename();
        const std::string fingerprint = fingerprint_of(folder);
        // The contest's id, and then those of its problems.
        const std::vector<std::string> ids = split(stored_seed_of(site_, "contest-ids/" + name), " ");
        if (!ids.empty() && stored_seed_of(site_, "contest/" + name) == digest_of(fingerprint, ids)) {
            claim(ids.front(), folder);
            return;
        }
        contest::Definition definition = ContestFiles(folder, library_).definition(services_.server.packages);
        std::vector<std::string> new_ids{definition.settings.item.id};
        claim(new_ids.front(), folder);
        for (const auto& problem : definition.problems) {
            new_ids.push_back(problem.item.id);
        }
        for (contest::Credentials& login : apply(definition, folder)) {
            login.contest_id = new_ids.front();
            generated.push_back(std::move(login));
        }
        site_.write([&](const site::Sql& sql) {
            site::store_seed(sql, "contest-ids/" + name, fmt::to_string(fmt::join(new_ids, " ")));
            site::store_seed(sql, "contest/" + name, digest_of(fingerprint, new_ids));
        });
    }

    std::vector<contest::Credentials> generated;

private:
    // It changes also with the library's packages of the contest's problems.
    std::string digest_of(const std::string& fingerprint, const std::vector<std::string>& ids) const {
        Digest digest;
        digest.add(fingerprint);
        for (const std::string& id : ids) {
            digest.add(library_.contains(id) ? library_.at(id) : "");
        }
        return digest.hex();
    }

    void claim(const std::string& id, const fs::path& folder) {
        if (const auto [first, is_new] = folders_.try_emplace(id, folder.filename()); !is_new) {
            contest::refuse_at({.file = folder}, fmt::format("{} has the id \"{}\" too", first->second, id),
                               "Give each contest its own in contest.yaml.");
        }
    }

    std::optional<site::ListedContest> listed(const std::string& id) const {
        return site_.read([&](const site::Sql& sql) { return site::find_contest(sql, id); });
    }

    std::vector<contest::Credentials> apply(contest::Definition& definition, const fs::path& folder) {
        const std::string id = definition.settings.item.id;
        // The directory was served by itself before, and what it stored then must not seem lost.
        if (const fs::path own_data = folder / default_data_folder;
            !listed(id) && fs::exists(contest::database_in(own_data))) {
            site::adopt_contest(site_.directory(), own_data, id);
            site::list_adopted_contests(site_);
            spdlog::info("adopted the contest {} from {}, which is no longer used", id, own_data.native());
        }
        std::vector<contest::Credentials> passwords;
        if (!listed(id)) {
            site::link_accounts(site_, nullptr, definition);
            site::found_contest(site_, site::the_site(), id, [&](contest::Contest& draft) {
                passwords = contest::seed(draft, definition);
            });
            return passwords;
        }
        const std::shared_ptr<web::HostedContest> hosted = services_.contests.open(id);
        if (!contest::came_from_files(hosted->contest())) {
            contest::refuse_at({.file = folder},
                               fmt::format("a contest that was made on the pages has the id \"{}\"", id),
                               "Give this one another in contest.yaml.");
        }
        site::link_accounts(site_, &hosted->contest(), definition);
        return contest::seed(hosted->contest(), definition);
    }

    web::SiteServices& services_;
    site::Site& site_;
    std::map<std::string, std::string> library_;
    std::map<std::string, std::string> folders_{{site::archive_id, "the archive"}};  // by id
};

}  // namespace

void seed_library(web::SiteServices& services, const fs::path& directory,
                  const site::SiteDefinition& definition) {
    std::map<std::string, fs::path> packages;
    for (const fs::path& package : items_in(directory / "problems", true)) {
        const std::string id = fs::is_directory(package) ? package.filename() : package.stem();
        reporting_failure(services, "problems/" + package.filename().native(), [&] {
            if (const auto [first, is_new] = packages.try_emplace(id, package); !is_new) {
                contest::refuse_at({.file = package}, first->second.filename().native() + " is here too",
                                   "Keep one of them.");
            }
            seed_package(services, id, package, false);
        });
    }
    for (const fs::path& package : items_in(bundled_data_directory() / "problems", false)) {
        if (const std::string id = package.filename(); !packages.contains(id)) {
            reporting_failure(services, "the bundled problem " + id,
                              [&] { seed_package(services, id, package, true); });
        }
    }
    for (const auto& problem : definition.problems) {
        reporting_failure(services, "the problem " + problem.item.id,
                          [&] { site::seed_problem(services.site, problem); });
    }
}

std::vector<contest::Credentials> seed_contests(web::SiteServices& services, const fs::path& directory) {
    ContestSeeder seeder(services);
    std::set<std::string> held;
    for (const fs::path& folder : items_in(directory / site::contests_folder, false)) {
        const std::string subject = "contests/" + folder.filename().native();
        if (!reporting_failure(services, subject, [&] { seeder.seed(folder); })) {
            reporting_failure(services, subject, [&] { add_possible_ids(folder, held); });
        }
    }
    services.site.write([&](const site::Sql& sql) { site::hold_problems(sql, held); });
    return std::move(seeder.generated);
}

}  // namespace judge::service
