#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/state/folding.hpp"
#include "judge/site/access.hpp"
#include "judge/site/library/archive.hpp"
#include "judge/site/library/library.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/site/pages/site_pages.hpp"

namespace judge::web::site_pages {
namespace {

struct ArchiveRow {
    std::string id{};
    std::string label{};
    std::string name{};
    std::vector<std::string> tags{};
    bool is_tried = false;
    bool is_solved = false;
    double score = 0;
};

// The archive itself says which problems the viewer may see. The library only adds their tags.
std::vector<ArchiveRow> archive_rows(const SiteRequest& call) {
    const std::shared_ptr<HostedContest> hosted = call.services.contests.open(site::archive_id);
    std::map<std::string, std::vector<std::string>> tags;
    for (site::LibraryProblem& problem : call.read(site::library_problems)) {
        tags[problem.id] = std::move(problem.tags);
    }
    return hosted->contest().read({}, [&](const contest::View& outside) {
        const std::optional<contest::Viewer> viewer =
            site::viewer_in(outside.state, {.settings = {.id = site::archive_id}}, call.user);
        if (!viewer) {
            refuse_access(call.user.username);
        }
        std::vector<ArchiveRow> rows;
        for (const contest::ContestProblem& problem : outside.problems()) {
            const contest::Mark mark = contest::mark_of(outside.state, viewer->team_id, problem);
            rows.push_back({.id = problem.id,
                            .label = problem.label,
                            .name = problem.title(),
                            .tags = tags[problem.id],
                            .is_tried = mark.submission != 0,
                            .is_solved = contest::is_full_score(problem, mark.score),
                            .score = mark.score});
        }
        return rows;
    });
}

bool is_sought(const ArchiveRow& row, const SiteRequest& call) {
    const std::string text =
        contest::folded(fmt::format("{} {} {} {}", row.label, row.id, row.name, fmt::join(row.tags, " ")));
    const std::string tag = call.text("tag");
    const std::string progress = call.text("progress");
    return std::ranges::all_of(split(contest::folded(call.text("q")), " "),
                               [&](const std::string& word) { return contains(text, word); }) &&
           (tag.empty() || std::ranges::count(row.tags, tag) > 0) &&
           (progress.empty() || row.is_solved == (progress == "solved"));
}

Json archive_row_part(const ArchiveRow& row) {
    Json tags = Json::array();
    for (const std::string& tag : row.tags) {
        tags.push_back({{"tag", tag}, {"query", percent_encoded(tag)}});
    }
    Json verdict;
    if (row.is_solved) {
        verdict = {{"kind", "good"}, {"mark", "✓"}, {"name", "Solved"}};
    } else if (row.is_tried) {
        verdict = {{"kind", "odd"},
                   {"mark", "·"},
                   {"name", row.score > 0 ? score_text(row.score) + " points" : "Tried"}};
    }
    return {{"id", row.id}, {"label", row.label}, {"name", row.name}, {"tags", tags}, {"verdict", verdict}};
}

}  // namespace

Response archive(const SiteRequest& call) {
    std::vector<ArchiveRow> rows = archive_rows(call);
    std::set<std::pair<std::string, std::string>> tags;
    for (const ArchiveRow& row : rows) {
        for (const std::string& tag : row.tags) {
            tags.emplace(tag, tag);
        }
    }
    Json data{{"q", call.text("q")},
              {"has_problems", !rows.empty()},
              {"solves", !call.user.id.empty() && !call.user.is_admin()},
              {"solved", std::ranges::count_if(rows, &ArchiveRow::is_solved)},
              {"total", rows.size()},
              {"tag_choices", choices_part({tags.begin(), tags.end()}, call.text("tag"))},
              {"progress_choices",
               choices_part({{"", "Solved or not"}, {"unsolved", "Not solved"}, {"solved", "Solved"}},
                            call.text("progress"))},
              {"problems", Json::array()}};
    std::erase_if(rows, [&](const ArchiveRow& row) { return !is_sought(row, call); });
    const Pager pager(call, rows.size());
    for (std::size_t place = pager.first; place < pager.end; ++place) {
        data["problems"].push_back(archive_row_part(rows[place]));
    }
    data["pager"] = pager.part(query_of(call, {"q", "tag", "progress"}));
    return site_page_reply(call, "site/archive", "Archive", std::move(data));
}

}  // namespace judge::web::site_pages
