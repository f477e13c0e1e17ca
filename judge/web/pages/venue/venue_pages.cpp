#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "judge/base/text/text.hpp"
#include "judge/contest/state/folding.hpp"
#include "judge/contest/venue/printing.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/organiser/venue_handlers.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

// Of what is done, which is listed only so that a slip of the finger can be undone.
constexpr std::size_t most_listed_as_done = 30;

Json balloon_part(const contest::View& view, const contest::Balloon& balloon) {
    const contest::Team& team = view.state.teams.at(balloon.team_id);
    const contest::ContestProblem& problem = view.state.problems.at(balloon.problem_id);
    const char* const first = balloon.first_to_solve ? "First to solve" : "";
    return {{"id", balloon.id},
            {"team", team.name},
            {"seat", team.seat()},
            {"label", problem.label},
            {"rgb", problem.rgb},
            {"color", problem.color},
            {"moment", moment_part(balloon.time)},
            {"first", balloon.first_in_contest ? "First in the contest" : first},
            {"runner", balloon.runner},
            {"is_waiting", balloon.state == contest::BalloonState::waiting},
            {"is_taken", balloon.state == contest::BalloonState::taken},
            {"is_delivered", balloon.state == contest::BalloonState::delivered},
            {"seen", seen_part(balloon_facts(balloon))}};
}

Json printout_part(const contest::View& view, const contest::Printout& printout) {
    const bool is_staff = view.viewer.prints();
    Json part = printout_json(view, printout);
    part.update({{"moment", moment_part(printout.time)},
                 {"size", counted(static_cast<std::size_t>(printout.pages), "page")},
                 {"is_waiting", printout.state == contest::PrintoutState::waiting},
                 {"is_printed", printout.state == contest::PrintoutState::printed},
                 {"is_cancelled", printout.state == contest::PrintoutState::cancelled},
                 {"handled_by", is_staff ? printout.handled_by : ""},
                 {"seen", is_staff ? seen_part(printout_facts(printout)) : ""}});
    return part;
}

}  // namespace

Response balloons_page(const RequestContext& call) {
    const std::string sought = contest::folded(trimmed(call.text("q")));
    return page_reply(call, "venue/balloons", "Balloons", call.read([&](const contest::View& view) {
        std::vector<contest::Balloon> due;
        std::vector<contest::Balloon> delivered;
        for (const contest::Balloon& balloon : contest::balloons_of(view)) {
            const contest::Team& team = view.state.teams.at(balloon.team_id);
            if (sought.empty() || contains(contest::folded(team.seat() + " " + team.name), sought)) {
                (balloon.state == contest::BalloonState::delivered ? delivered : due).push_back(balloon);
            }
        }
        const Pager pager(call, due.size());
        Json data{{"q", call.text("q")},
                  {"is_frozen", view.phases.is_frozen()},
                  {"due_count", due.size()},
                  {"delivered_count", delivered.empty() ? Json() : Json(delivered.size())},
                  {"due", Json::array()},
                  {"delivered", Json::array()},
                  {"pager", pager.part(query_of(call, {"q"}))}};
        for (std::size_t place = pager.first; place < pager.end; ++place) {
            data["due"].push_back(balloon_part(view, due[place]));
        }
        for (std::size_t back = 1; back <= std::min(delivered.size(), most_listed_as_done); ++back) {
            data["delivered"].push_back(balloon_part(view, delivered[delivered.size() - back]));
        }
        return data;
    }));
}

Response print_queue_page(const RequestContext& call) {
    return page_reply(call, "venue/print_queue", "Printing", call.read([&](const contest::View& view) {
        const auto& all = view.state.printouts.all();
        std::vector<const contest::Printout*> waiting;
        Json done = Json::array();
        for (const contest::Printout& printout : all | std::views::reverse) {
            if (printout.state == contest::PrintoutState::waiting) {
                waiting.push_back(&printout);
            } else if (done.size() < most_listed_as_done) {
                done.push_back(printout_part(view, printout));
            }
        }
        const Pager pager(call, waiting.size());
        Json due = Json::array();
        for (std::size_t place = pager.first; place < pager.end; ++place) {
            due.push_back(printout_part(view, *waiting[waiting.size() - 1 - place]));
        }
        return Json{{"is_off", view.state.settings.printed_pages == 0},
                    {"due_count", waiting.size()},
                    {"due", due},
                    {"has_done", !done.empty()},
                    {"done", done},
                    {"pager", pager.part({})}};
    }));
}

Response printout_page(const RequestContext& call) {
    Json data = call.read([&](const contest::View& view) {
        return printout_part(view, contest::visible_printout(view, call.number()));
    });
    data["sheets"] = Json::array();
    for (const Sheet& sheet : sheets_of(call)) {
        data["sheets"].push_back(
            {{"team", sheet.team}, {"seat", sheet.seat}, {"about", sheet.about}, {"text", sheet.text}});
    }
    return page_reply(call, "venue/printout", "Printout " + call.path("id"), std::move(data));
}

Response team_print_page(const RequestContext& call) {
    constexpr std::size_t most_offered = 20;
    return page_reply(call, "venue/team_print", "Print", call.read([&](const contest::View& view) {
        const contest::ContestState& state = view.state;
        Json printouts = Json::array();
        for (auto it = state.printouts.all().rbegin();
             it != state.printouts.all().rend() && printouts.size() < rows_per_page; ++it) {
            if (view.sees(*it)) {
                printouts.push_back(printout_part(view, *it));
            }
        }
        Json submissions = Json::array();
        const std::vector<contest::Number> own = view.own_submissions();
        for (std::size_t back = 1; back <= std::min(own.size(), most_offered); ++back) {
            const contest::Submission& submission = state.submissions.at(own[own.size() - back]);
            const std::string id = std::to_string(submission.id);
            submissions.push_back(
                {{"value", id},
                 {"label", id + ", for " + state.problems.at(submission.problem_id).heading()},
                 {"chosen", false}});
        }
        return Json{{"obstacle", sentence(contest::obstacle_to_printing(view))},
                    {"pages_left", contest::pages_left(view, view.viewer.team_id)},
                    {"allowance", state.settings.printed_pages},
                    {"lines", contest::printed_lines},
                    {"has_submissions", !submissions.empty()},
                    {"submissions", submissions},
                    {"has_printouts", !printouts.empty()},
                    {"printouts", printouts}};
    }));
}

}  // namespace judge::web
