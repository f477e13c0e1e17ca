#include "judge/web/handlers/organiser/venue_handlers.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/codecs/crypto.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/state/differences.hpp"
#include "judge/contest/venue/printing.hpp"
#include "judge/package/archive/file_bundle.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/submission_form.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

Json filled_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

Json balloon_problem_json(const contest::ContestProblem& problem) {
    return {{"id", problem.id},
            {"label", problem.label},
            {"short_name", problem.label},
            {"name", problem.title()},
            {"rgb", filled_or_null(problem.rgb)},
            {"color", filled_or_null(problem.color)}};
}

Json balloon_json(const contest::View& view, const contest::Balloon& balloon, const Json& total) {
    const contest::Team& team = view.state.teams.at(balloon.team_id);
    const contest::ContestProblem& problem = view.state.problems.at(balloon.problem_id);
    const contest::Affiliations names{.state = view.state};
    const char* const first = balloon.first_to_solve ? "first for problem" : "";
    return {{"balloonid", balloon.id},
            {"time", fmt::format("{:.3f}", Seconds(balloon.time.time_since_epoch()).count())},
            {"problem", problem.label},
            {"contestproblem", balloon_problem_json(problem)},
            {"team", team.name},
            {"teamid", team.id},
            {"location", team.seat()},
            {"affiliation", filled_or_null(names.organization_of(team))},
            {"affiliationid", filled_or_null(team.organization_id)},
            {"category", filled_or_null(names.groups_of(team))},
            {"categoryid", team.group_ids.empty() ? Json() : Json(team.group_ids.front())},
            {"total", total},
            {"awards", balloon.first_in_contest ? "first in contest" : first},
            {"done", balloon.state == contest::BalloonState::delivered},
            {"state", name_of(balloon.state)},
            {"runner", filled_or_null(balloon.runner)}};
}

// Both kinds of state have three values.
template <typename State>
State state_sent(const RequestContext& call) {
    const std::string wanted = call.required("state");
    std::vector<std::string> names;
    for (const State state : {State{0}, State{1}, State{2}}) {
        if (names.emplace_back(name_of(state)) == wanted) {
            return state;
        }
    }
    throw RequestError(ErrorKind::invalid,
                       fmt::format("there is no state \"{}\"", excerpt(wanted, Bytes{40})),
                       suggest(wanted, names));
}

void change_balloon(const RequestContext& call, contest::BalloonState state) {
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, balloon_facts(contest::balloon_numbered(transaction, call.number())));
        contest::mark_balloon(transaction, call.number(), state);
    });
}

struct TextToPrint {
    std::string filename;
    std::string bytes;
};

TextToPrint submitted_text(const RequestContext& call) {
    const contest::Submission submission =
        call.read([&](const contest::View& view) { return view.own_submission(call.text("submission_id")); });
    const package::Files files =
        package::unzipped(call.services.contest.store().source(submission.source_hash).value_or(""),
                          largest_unpacked_submission);
    TextToPrint text{.filename = fmt::format("submission {}", submission.id), .bytes = {}};
    for (const auto& [name, content] : files) {
        text.bytes +=
            files.size() == 1 ? content : fmt::format("==> {} <==\n{}\n", name, plain_text(content));
    }
    return text;
}

TextToPrint text_to_print(const RequestContext& call) {
    // DOMjudge's clients spell the fields in two ways.
    for (const auto& [contents, name] :
         {std::pair{"file_contents", "original_name"}, {"fileContents", "originalName"}}) {
        if (call.has(contents)) {
            const std::optional<std::string> bytes = from_base64(call.text(contents));
            if (!bytes) {
                throw RequestError(ErrorKind::invalid, fmt::format("{} is not base64", contents),
                                   "Encode the file.");
            }
            return {.filename = call.text(name), .bytes = *bytes};
        }
    }
    const bool has_text = !trimmed(call.text("text")).empty();
    const bool has_submission = !call.text("submission_id").empty();
    if (call.uploads().size() + (has_text ? 1U : 0U) + (has_submission ? 1U : 0U) > 1) {
        throw RequestError(ErrorKind::invalid, "there is more than one thing to print",
                           "Give one file, one submission or a text.");
    }
    if (!call.uploads().empty()) {
        const Part& upload = call.uploads().front();
        return {.filename = upload.filename.value_or(""), .bytes = std::string(upload.content)};
    }
    return has_submission ? submitted_text(call) : TextToPrint{.filename = {}, .bytes = call.text("text")};
}

}  // namespace

Json handlers::list_balloons(const RequestContext& call) {
    const bool only_due = call.text("todo") == "1" || (call.text("todo") != "0" && call.flag("todo"));
    return call.read([&](const contest::View& view) {
        const std::vector<contest::Balloon> balloons = contest::balloons_of(view);
        std::map<std::string, Json> totals;
        for (const contest::Balloon& balloon : balloons) {
            const contest::ContestProblem& problem = view.state.problems.at(balloon.problem_id);
            totals[balloon.team_id][problem.label] = balloon_problem_json(problem);
        }
        Json list = Json::array();
        for (const contest::Balloon& balloon : balloons) {
            if (!only_due || balloon.state != contest::BalloonState::delivered) {
                list.push_back(balloon_json(view, balloon, totals[balloon.team_id]));
            }
        }
        return list;
    });
}

Json handlers::set_balloon_state(const RequestContext& call) {
    const auto state = state_sent<contest::BalloonState>(call);
    change_balloon(call, state);
    return {{"id", call.path("id")}, {"state", name_of(state)}};
}

Response balloon_done(const RequestContext& call) {
    change_balloon(call, contest::BalloonState::delivered);
    return {.status = 204};
}

Json handlers::print_for_team(const RequestContext& call) {
    const TextToPrint text = text_to_print(call);
    call.services.contest.store().require_room(Bytes{text.bytes.size()});
    contest::Number id = 0;
    call.write([&](contest::Transaction& transaction) {
        id = contest::request_printout(transaction, text.filename, text.bytes);
    });
    return call.read([&](const contest::View& view) {
        const auto pages = static_cast<std::size_t>(view.state.printouts.at(id).pages);
        return Json{
            {"success", true},
            {"output", fmt::format("{} will be brought to you. You have {} left.", counted(pages, "page"),
                                   contest::pages_left(view, view.viewer.team_id))},
            {"id", std::to_string(id)}};
    });
}

Json printout_json(const contest::View& view, const contest::Printout& printout) {
    const contest::Team* team = view.state.teams.find(printout.team_id);
    return {{"id", std::to_string(printout.id)},
            {"team_id", filled_or_null(printout.team_id)},
            {"team", team != nullptr ? team->name : "A removed team"},
            {"location", team != nullptr ? team->seat() : ""},
            {"filename", printout.filename},
            {"pages", printout.pages},
            {"time", time_text(printout.time)},
            {"state", name_of(printout.state)}};
}

Json handlers::list_printouts(const RequestContext& call) {
    const std::string state = call.text("state");
    return call.read([&](const contest::View& view) {
        Json list = Json::array();
        for (const contest::Printout& printout : view.state.printouts.all()) {
            if (view.sees(printout) && (state.empty() || state == name_of(printout.state))) {
                list.push_back(printout_json(view, printout));
            }
        }
        return list;
    });
}

Json handlers::set_printout_state(const RequestContext& call) {
    const auto state = state_sent<contest::PrintoutState>(call);
    call.write([&](contest::Transaction& transaction) {
        const contest::Printout& printout = contest::visible_printout(transaction, call.number());
        // A team is not told who has printed it.
        require_fresh(call, transaction.viewer.prints() ? printout_facts(printout) : FormFacts());
        contest::mark_printout(transaction, printout.id, state);
    });
    return call.read([&](const contest::View& view) {
        return printout_json(view, view.state.printouts.at(call.number()));
    });
}

std::vector<Sheet> sheets_of(const RequestContext& call) {
    contest::Printout printout;
    Millis time{};
    const Json about = call.read([&](const contest::View& view) {
        printout = contest::visible_printout(view, call.number());
        time = std::max(Millis(0), contest::contest_time(view.state.settings, printout.time));
        return printout_json(view, printout);
    });
    std::vector<Sheet> sheets;
    for (std::string& page :
         contest::paginated(call.services.contest.store().source(printout.text_hash).value_or(""))) {
        sheets.push_back({.team = about["team"],
                          .seat = about["location"],
                          .about = fmt::format("{} · at {} · printout {} · page {} of {}",
                                               excerpt(printout.filename, Bytes{40}),
                                               span_text(std::chrono::floor<std::chrono::seconds>(time)),
                                               printout.id, sheets.size() + 1, printout.pages),
                          .text = std::move(page)});
    }
    return sheets;
}

Response printout_text(const RequestContext& call) {
    std::string text;
    for (const Sheet& sheet : sheets_of(call)) {
        text += fmt::format("{}Seat {} · {}\n{}\n\n{}", text.empty() ? "" : "\f", sheet.seat, sheet.team,
                            sheet.about, sheet.text);
    }
    return reply(std::move(text), "text/plain; charset=utf-8");
}

}  // namespace judge::web
