#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/codecs/csv.hpp"
#include "judge/site/people/groups.hpp"
#include "judge/web/handlers/homework/homework_handlers.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/site/pages/site_pages.hpp"

namespace judge::web::site_pages {
namespace {

struct Assignment {
    std::string id{};
    std::string name{};
    std::vector<contest::ContestProblem> problems{};  // those that have opened
    double max_score = 0;                             // without any that has no maximum
    // For each member of the group.
    std::vector<contest::MarkSheet> sheets{};
    std::vector<std::string> team_ids{};
};

struct Gradebook {
    site::UserGroup group{};
    std::vector<site::User> members{};
    std::vector<Assignment> assignments{};

    double total_of(std::size_t member) const {
        double total = 0;
        for (const Assignment& assignment : assignments) {
            total = contest::rounded_score(total + assignment.sheets[member].total);
        }
        return total;
    }
};

Assignment assignment_in(const contest::View& view, const std::vector<site::User>& members) {
    const contest::ContestState& state = view.state;
    Assignment assignment{.id = state.settings.id, .name = state.settings.name, .problems = view.problems()};
    std::erase_if(assignment.problems, [&](const contest::ContestProblem& it) {
        return !contest::is_open(state.settings, it, view.now);
    });
    for (const contest::ContestProblem& problem : assignment.problems) {
        assignment.max_score += contest::full_score_of(problem).value_or(0);
    }
    for (const site::User& member : members) {
        const contest::Team* team =
            state.teams.find(contest::viewer_for(state, {.user_id = member.id}).team_id);
        assignment.team_ids.push_back(team != nullptr ? team->id : "");
        assignment.sheets.push_back(
            contest::mark_sheet_of(state, team != nullptr ? *team : contest::Team(), assignment.problems));
    }
    return assignment;
}

// Of the group's contests that the user manages, and that have begun.
Gradebook gradebook_for(const SiteRequest& call) {
    Gradebook book;
    const std::vector<site::ListedContest> contests = call.read([&](const site::Sql& sql) {
        book.group = site::managed_group(sql, call.user, call.number());
        book.members = site::members_of(sql, book.group.id);
        return site::managed_contests_of_group(sql, call.user, book.group.id);
    });
    for (const site::ListedContest& listed : contests) {
        Assignment assignment = call.services.contests.open(listed.id())
                                    ->contest()
                                    .read(contest::the_server(), [&](const contest::View& view) {
                                        return assignment_in(view, book.members);
                                    });
        if (!assignment.problems.empty()) {
            book.assignments.push_back(std::move(assignment));
        }
    }
    return book;
}

Json assignment_cell(const Assignment& assignment, std::size_t member) {
    const contest::MarkSheet& sheet = assignment.sheets[member];
    const bool has_work =
        std::ranges::any_of(sheet.marks, [](const contest::Mark& it) { return it.submission != 0; });
    const char* kind = sheet.total > 0 ? "odd" : "bad";
    return {{"address", has_work ? fmt::format("{}/jury/submissions?team_id={}",
                                               base_of_contest(assignment.id), assignment.team_ids[member])
                                 : ""},
            {"kind", sheet.total > 0 && sheet.total >= assignment.max_score ? "good" : kind},
            {"score", score_text(sheet.total)},
            {"note", sheet.remarks}};
}

}  // namespace

Response gradebook(const SiteRequest& call) {
    const Gradebook book = gradebook_for(call);
    Json assignments = Json::array();
    double max_score = 0;
    for (const Assignment& it : book.assignments) {
        assignments.push_back({{"name", it.name},
                               {"address", base_of_contest(it.id) + "/jury/marks"},
                               {"max_score", score_text(it.max_score)}});
        max_score += it.max_score;
    }
    const Pager pager(call, book.members.size());
    Json rows = Json::array();
    for (std::size_t member = pager.first; member < pager.end; ++member) {
        Json cells = Json::array();
        for (const Assignment& it : book.assignments) {
            cells.push_back(assignment_cell(it, member));
        }
        rows.push_back({{"name", book.members[member].name},
                        {"username", book.members[member].username},
                        {"total", score_text(book.total_of(member))},
                        {"cells", cells}});
    }
    return site_page_reply(call, "site/gradebook", "Gradebook of " + book.group.name,
                           {{"group_id", book.group.id},
                            {"group", book.group.name},
                            {"assignments", assignments},
                            {"max_score", score_text(max_score)},
                            {"rows", rows},
                            {"pager", pager.part({})}});
}

Response gradebook_csv(const SiteRequest& call) {
    const Gradebook book = gradebook_for(call);
    std::vector<std::string> cells{"username", "name", "total"};
    for (const Assignment& it : book.assignments) {
        for (const contest::ContestProblem& problem : it.problems) {
            cells.push_back(it.name + ": " + problem.label);
        }
        cells.insert(cells.end(), {it.name + ": total", it.name + ": remarks"});
    }
    std::string text = "\uFEFF" + csv_line(cells);
    for (std::size_t member = 0; member < book.members.size(); ++member) {
        cells = {book.members[member].username, book.members[member].name,
                 fmt::to_string(book.total_of(member))};
        for (const Assignment& it : book.assignments) {
            append_mark_cells(cells, it.sheets[member]);
        }
        text += csv_line(cells);
    }
    return as_download(reply(std::move(text), "text/csv; charset=utf-8"), book.group.name + " gradebook.csv");
}

}  // namespace judge::web::site_pages
