#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/state/folding.hpp"
#include "judge/site/access.hpp"
#include "judge/site/library/library.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/site/library_packages.hpp"
#include "judge/web/site/pages/site_pages.hpp"
#include "judge/web/stale_form.hpp"

namespace judge::web::site_pages {
namespace {

std::string tag_list(const site::LibraryProblem& problem) {
    return fmt::to_string(fmt::join(problem.tags, ", "));
}

FormFacts publishing_facts(const site::LibraryProblem& problem) {
    return {{.label = "being published", .value = problem.is_published ? "true" : "false"},
            {.label = "being shared", .value = problem.is_shared ? "true" : "false"},
            {.label = "the tags", .value = tag_list(problem)}};
}

FormFacts replacing_facts(const site::LibraryProblem& problem) {
    return {{.label = "the package", .value = problem.hash.substr(0, 12)}};
}

// Only contests that the user can see are named.
Json library_row(const SiteRequest& call, const site::LibraryEntry& entry,
                 const std::map<std::string, std::string>& contest_names) {
    const Time now = call.services.site.now();
    std::vector<std::string> holders;
    for (const site::ProblemUse& use : entry.uses) {
        if (use.secret_until > now && contest_names.contains(use.contest_id) && holders.size() < 5) {
            holders.push_back(contest_names.at(use.contest_id));
        }
    }
    return {{"id", entry.id},
            {"name", entry.name},
            {"package", entry.hash.substr(0, 12)},
            {"tags", tag_list(entry)},
            {"is_shared", entry.is_shared},
            {"is_published", entry.is_published},
            {"is_in_archive", entry.is_in_archive(now)},
            {"is_withheld", entry.is_published && !entry.is_in_archive(now)},
            {"holders", holders.empty() ? "a contest" : fmt::to_string(fmt::join(holders, ", "))},
            {"seen", seen_part(publishing_facts(entry))},
            {"replacing", {{"seen", seen_part(replacing_facts(entry))}}},
            {"may_change", site::manages(call.user, entry)}};
}

// "two-sum" for "Two Sum.zip"
std::string id_from_file(const SiteRequest& call) {
    const std::string name = call.uploads().empty() ? "" : call.uploads().front().filename.value_or("");
    return replace_all(contest::folded(fs::path(name).stem().native()), " ", "-");
}

Response library_saved(const SiteRequest& call) {
    call.services.contests.update_archive();
    return go_to_address(call, "/library?" + query_of(call, {"q", "page"}) + "done=saved");
}

}  // namespace

Response library(const SiteRequest& call) {
    std::map<std::string, std::string> contest_names;
    std::vector<site::LibraryEntry> entries = call.read([&](const site::Sql& sql) {
        for (const site::ListedContest& listed : site::visible_contests(sql, call.user)) {
            contest_names.emplace(listed.id(), listed.settings.name);
        }
        return site::usable_problems(sql, call.user);
    });
    const std::string sought = contest::folded(trimmed(call.text("q")));
    std::erase_if(entries, [&](const site::LibraryEntry& it) {
        return !contains(contest::folded(fmt::format("{} {} {}", it.id, it.name, fmt::join(it.tags, " "))),
                         sought);
    });
    std::ranges::reverse(entries);
    const Pager pager(call, entries.size());
    Json rows = Json::array();
    for (std::size_t place = pager.first; place < pager.end; ++place) {
        rows.push_back(library_row(call, entries[place], contest_names));
    }
    return site_page_reply(call, "site/library", "Library",
                           {{"problems", rows},
                            {"q", call.text("q")},
                            {"query", query_of(call, {"q", "page"})},
                            {"pager", pager.part(query_of(call, {"q"}))}});
}

Response upload_problem(const SiteRequest& call) {
    const std::string id =
        trimmed(call.text("id")).empty() ? id_from_file(call) : std::string(trimmed(call.text("id")));
    contest::require_identifier(id, "a problem's id");
    const auto require_free = [&](const site::Sql& sql) {
        if (call.flag("replace")) {
            require_fresh(call, replacing_facts(site::managed_problem(sql, call.user, id)));
        } else if (site::find_problem(sql, id)) {
            throw RequestError(ErrorKind::conflict,
                               fmt::format("the library has a problem \"{}\" already", id),
                               "Give another id. If it is yours, use “Replace the package” on it.");
        }
    };
    call.read(require_free);
    Packages& packages = call.server.packages;
    const site::LibraryProblem problem =
        library_problem_for(packages, id, packages.add_archive(id, call.upload()));
    call.write([&](const site::Sql& sql) {
        require_free(sql);
        site::put_library_package(sql, call.user, problem);
    });
    return library_saved(call);
}

Response edit_problem(const SiteRequest& call) {
    const site::LibraryProblem problem{.id = call.path("problem"),
                                       .tags = call.list("tags"),
                                       .is_shared = call.flag("shared"),
                                       .is_published = call.flag("published")};
    call.write([&](const site::Sql& sql) {
        require_fresh(call, publishing_facts(site::managed_problem(sql, call.user, problem.id)));
        site::edit_library_problem(sql, call.user, problem);
    });
    return library_saved(call);
}

Response remove_problem(const SiteRequest& call) {
    call.write(
        [&](const site::Sql& sql) { site::remove_library_problem(sql, call.user, call.path("problem")); });
    return library_saved(call);
}

}  // namespace judge::web::site_pages
