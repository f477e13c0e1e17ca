#include "judge/web/pages/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/participation/homework.hpp"
#include "judge/contest/rules/submitting.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/assets.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/templates.hpp"

namespace judge::web {
namespace {

using contest::Role;
using contest::View;

// Only these can be shown, whatever the address says.
std::string notice_for(const std::string& done) {
    static const std::map<std::string, std::string> notices{
        {"asked", "Your question is with the jury. You will be told of the answer."},
        {"sent", "The message is sent."},
        {"saved", "The change is saved."},
        {"preflight", "The preflight has started."},
        {"package", "The package is in use."},
        {"password", "Your password is changed, and you are logged out everywhere else."},
        {"joined", "You are in the group."},
        {"created", "The contest is made. Give it its problems and its members here."}};
    return notices.contains(done) ? notices.at(done) : "";
}

Json navigation(const RequestContext& call, const View& view) {
    using Links = std::vector<std::pair<const char*, const char*>>;
    Links links{{"/problems", "Problems"}, {"/scoreboard", view.sees_others() ? "Scoreboard" : "Results"}};
    if (!view.sees_others() && (view.viewer.role != Role::team || view.state.settings.practice)) {
        links.pop_back();
    }
    if (view.viewer.role == Role::team) {
        links.insert(links.begin() + 1,
                     {{"/team/submissions", "Submissions"}, {"/team/clarifications", "Clarifications"}});
        if (view.state.settings.printed_pages > 0) {
            links.emplace_back("/team/print", "Print");
        }
    } else if (view.viewer.role == Role::runner) {
        links = {{"/staff/balloons", "Balloons"}, {"/scoreboard", "Scoreboard"}};
    } else if (view.viewer.role == Role::printer) {
        links = {{"/staff/printouts", "Printing"}, {"/scoreboard", "Scoreboard"}};
    } else if (view.viewer.is_jury()) {
        links = {{"/jury", "Overview"},
                 {"/jury/submissions", "Submissions"},
                 {"/jury/clarifications", "Clarifications"},
                 {"/scoreboard", "Scoreboard"},
                 {"/jury/problems", "Problems"},
                 {"/jury/teams", "Teams"},
                 {"/jury/rejudges", "Rejudges"},
                 {"/jury/workers", "Workers"},
                 {"/staff/balloons", "Balloons"},
                 {"/staff/printouts", "Printing"},
                 {"/jury/contest", "Contest"}};
    }
    if (view.viewer.is_jury() && (call.site || contest::is_homework(view.state))) {
        links.insert(links.begin() + 4, {"/jury/marks", "Marks"});
    }
    // A club's contests are seldom held in a hall.
    if (view.viewer.is_jury() && call.site && view.state.settings.printed_pages == 0) {
        std::erase_if(links,
                      [](const auto& link) { return std::string_view(link.first).starts_with("/staff/"); });
    }
    const std::string path =
        call.request.path.substr(std::min(call.request.path.size(), call.services.base.size()));
    const std::size_t questions =
        view.viewer.is_jury() ? contest::unanswered_questions(view.state).size() : 0;
    Json items = Json::array();
    for (const auto& [address, label] : links) {
        const std::string_view section(address, std::strlen(address) - 1);
        const bool is_current =
            path == address || (path.starts_with(section) && std::string_view(address) != "/jury");
        items.push_back(menu_item(call.address(address), label, is_current));
        items.back().update({{"counts_news", std::string_view(address) == "/team/clarifications"},
                             {"counts_questions", std::string_view(address) == "/jury/clarifications"},
                             {"questions", questions > 0 ? Json(questions) : Json()}});
    }
    if (call.site && call.site->viewer_manages) {
        items.push_back(menu_item("/manage/" + view.state.settings.id, "Manage", false));
    }
    return items;
}

Json countdown_json(const View& view, const char* label, Time target) {
    return {{"label", label},
            {"target", time_text(target)},
            {"left", span_text(std::chrono::ceil<std::chrono::seconds>(target - view.now))},
            {"frozen", view.phases.is_frozen()}};
}

std::string time_up_text(const View& view) {
    if (!view.phases.ended) {
        return "Your time is up. What you submitted in time is still judged.";
    }
    const std::string upsolving = view.state.settings.upsolving
                                      ? " You can go on submitting for practice, which changes no result."
                                      : "";
    return (view.phases.finalized ? "The contest is over, and its results are final."
                                  : "The contest is over. What you submitted in time is still judged.") +
           upsolving;
}

Json clock_json(const View& view) {
    const contest::Settings& settings = view.state.settings;
    const contest::Phases& phases = view.phases;
    if (const auto own = view.own_clock().window();
        own && own->contains(view.now) && own->end != contest::end_of(settings.schedule)) {
        return countdown_json(
            view, view.own_clock().virtual_window() ? "Your virtual contest ends in" : "Your time ends in",
            own->end);
    }
    const std::optional<Time> target =
        phases.started ? contest::end_of(settings.schedule) : settings.schedule.start;
    const Millis left = target.value_or(view.now) - view.now;
    if (phases.ended || !target || (phases.started && left > std::chrono::days(100))) {
        const char* state = phases.started ? "Open" : "Not scheduled";
        state = phases.ended ? "Ended" : state;
        return {{"label", phases.finalized ? "Final" : state},
                {"target", nullptr},
                {"frozen", phases.is_frozen()}};
    }
    return countdown_json(view, phases.started ? "Ends in" : "Starts in", view.now + left);
}

// What a team must know on every page.
Json banners_json(const View& view) {
    Json banners = Json::array();
    const contest::Team* team = view.state.teams.find(view.viewer.team_id);
    if (team != nullptr && team->disqualified) {
        banners.push_back(
            {{"kind", "bad"},
             {"text",
              "✗ Your team is disqualified. It is not ranked, and cannot submit. Ask the jury why."}});
    }
    const std::optional<contest::Window> window = view.own_clock().window();
    if (view.viewer.role == Role::team && view.is_time_up() && !(window && window->contains(view.now))) {
        banners.push_back({{"kind", "pending"}, {"text", time_up_text(view)}});
    } else if (team != nullptr && view.state.settings.paused) {
        banners.push_back({{"kind", "pending"},
                           {"text", "Judging is paused. You can submit, and the verdicts will come later."}});
    }
    return banners;
}

// The page's script announces each of these that it has not seen.
Json news_json(const View& view) {
    Json news = Json::array();
    if (view.viewer.role != Role::team) {
        return news;
    }
    const contest::ContestState& state = view.state;
    const std::vector<contest::Number> own = view.own_submissions();
    for (const contest::Number id : std::span(own).last(std::min<std::size_t>(own.size(), 10))) {
        const contest::Submission& submission = state.submissions.at(id);
        if (const contest::Judgement* judgement = state.current_judgement(submission)) {
            news.push_back(
                {{"kind", "verdict"},
                 {"key", judgement->id},
                 {"address", fmt::format("/team/submission/{}", id)},
                 {"text", fmt::format("Problem {}: {}", state.problems.at(submission.problem_id).label,
                                      name_of(judgement->verdict))}});
        }
    }
    for (const contest::Clarification& message : state.clarifications.all()) {
        if (message.from_team_id.empty() && view.sees(message)) {
            news.push_back({{"kind", "message"},
                            {"key", message.id},
                            {"address", "/team/clarifications"},
                            {"text", "From the jury: " + excerpt(message.text, Bytes{100})}});
        }
    }
    return news;
}

}  // namespace

Response page_reply(const RequestContext& call, const std::string& name, const std::string& title,
                    Json data) {
    const contest::Viewer& viewer = call.viewer;
    data["base"] = call.address("");
    data["csrf"] = call.csrf_token();
    data["is_team"] = viewer.role == Role::team;
    data["is_jury"] = viewer.is_jury();
    data["is_admin"] = viewer.role == Role::admin;
    const Json frame = call.read([&](const View& view) {
        const contest::Team* team = view.state.teams.find(viewer.team_id);
        Json filled{{"contest", view.state.settings.name},
                    {"contest_id", view.state.settings.id},
                    {"site", call.site ? call.site->name : ""},
                    {"base", data["base"]},
                    {"user", team != nullptr ? team->name : viewer.username},
                    {"account_id", viewer.account_id},
                    {"team_id", viewer.team_id},
                    {"now", time_text(view.now)}};
        if (view.sees_contest()) {
            filled.update({{"navigation", navigation(call, view)},
                           {"clock", clock_json(view)},
                           {"banners", banners_json(view)},
                           {"news", news_json(view)},
                           // What a form brought could not be asked for again.
                           {"is_live", data.value("is_live", call.request.only_reads())}});
        }
        return filled;
    });
    return framed_reply(call, title, rendered(name, data), frame);
}

Response framed_reply(const RequestFields& call, const std::string& title, const std::string& body,
                      const Json& frame) {
    static const std::vector<std::string> missing = missing_libraries();
    Json whole = frame;
    for (const char* key :
         {"contest_id", "site", "base", "team_id", "navigation", "clock", "banners", "news", "is_live"}) {
        whole.emplace(key, nullptr);
    }
    whole.update(
        {{"title", title},
         {"login", login_returning_to(call.request)},
         {"csrf", call.csrf_token()},
         {"notice", notice_for(call.text("done"))},
         {"has_maths", contains(body, "<x-equation") && std::ranges::count(missing, "libjs-katex") == 0},
         {"has_code",
          contains(body, " data-language=") && std::ranges::count(missing, "libjs-codemirror") == 0}});
    // Put in afterwards, since the library would copy a long page several times.
    return reply(replace_all(rendered("frame", whole), "<!-- page -->", body), html_type);
}

Json menu_item(const std::string& address, const std::string& label, bool is_current) {
    return {{"address", address},
            {"label", label},
            {"current", is_current},
            {"counts_news", false},
            {"counts_questions", false}};
}

std::string login_returning_to(const Request& request) {
    // A visitor is sent to the scoreboard without asking for it.
    if (!request.only_reads() || request.path == "/login" ||
        (request.path == "/scoreboard" && request.query.empty())) {
        return "/login";
    }
    return "/login?next=" +
           percent_encoded(request.path + (request.query.empty() ? "" : "?" + request.query));
}

Response error_page(int status, const Diagnostic& cause) {
    return reply(
        rendered("error",
                 {{"status", status}, {"message", sentence(cause.located_message())}, {"hint", cause.hint}}),
        html_type, status);
}

Response go_to(const RequestContext& call, const std::string& page) {
    return go_to_address(call, call.address(page));
}

Response go_to_address(const RequestFields& call, const std::string& address) {
    return call.request.header("accept") == json_type ? json_reply({{"location", address}})
                                                      : redirect(address);
}

}  // namespace judge::web
