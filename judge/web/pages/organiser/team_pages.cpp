#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/teams.hpp"
#include "judge/contest/state/differences.hpp"
#include "judge/contest/state/folding.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

// Those that the viewer may see. With an empty id, those of the jury and the staff.
Json accounts_part(const contest::View& view, const std::string& team_id) {
    Json list = Json::array();
    for (const contest::Account& account : view.state.accounts.all()) {
        if (account.team_id == team_id && view.sees(account)) {
            list.push_back({{"account_id", account.id},
                            {"username", account.username},
                            {"type", account.type},
                            {"is_of_site", !account.user_id.empty()},
                            {"is_own", account.id == view.viewer.account_id},
                            {"seen", seen_part(password_facts(view, account.username))}});
        }
    }
    return list;
}

Json team_part(const contest::View& view, const contest::Team& team) {
    const contest::Affiliations names{.state = view.state};
    return {{"id", team.id},
            {"name", team.name},
            {"organization", names.organization_of(team)},
            {"groups", names.groups_of(team)},
            {"label", team.label},
            {"location", team.location},
            {"seat", team.seat() == team.id ? "" : team.seat()},
            {"hidden", team.hidden},
            {"disqualified", team.disqualified},
            {"submissions", view.state.submissions_of(team.id).size()}};
}

Json own_time_part(const contest::View& view, const std::string& team_id) {
    const contest::TeamClock clock(view.state, team_id);
    const contest::Participation& participation = clock.participation();
    const std::optional<contest::Window> window = clock.window();
    const auto upsolved = static_cast<std::size_t>(
        std::ranges::count_if(view.state.submissions_of(team_id), [&](contest::Number id) {
            return view.state.submissions.at(id).kind == contest::ParticipationKind::upsolving;
        }));
    Json given = Json::array();
    if (participation.extra_time > Millis(0)) {
        given.push_back({{"what", "All problems"}, {"length", span_text(participation.extra_time)}});
    }
    for (const contest::ContestProblem& problem : view.problems()) {
        if (const auto found = participation.extensions_ms.find(problem.id);
            found != participation.extensions_ms.end()) {
            given.push_back({{"what", problem.heading()}, {"length", span_text(Millis(found->second))}});
        }
    }
    return {{"window",
             window ? Json{{"from", moment_part(window->start)}, {"to", moment_part(window->end)}} : Json()},
            {"is_virtual", clock.virtual_window().has_value()},
            {"given", given},
            {"upsolved", upsolved > 0 ? counted(upsolved, "submission") : ""},
            {"problems", problem_choices(view, {})}};
}

// For the fields that suggest what the contest has.
Json known_names_part(const contest::ContestState& state) {
    const auto names_in = [](const auto& table) {
        Json names = Json::array();
        for (const auto& row : table.all()) {
            names.push_back(row.name);
        }
        return names;
    };
    return {{"known_organizations", names_in(state.organizations)}, {"known_groups", names_in(state.groups)}};
}

}  // namespace

Response teams_page(const RequestContext& call) {
    const std::string sought = contest::folded(trimmed(call.text("q")));
    return page_reply(call, "organiser/teams", "Teams", call.read([&](const contest::View& view) {
        const contest::ContestState& state = view.state;
        std::unordered_map<std::string, std::string> usernames;
        for (const contest::Account& account : state.accounts.all()) {
            std::string& known = usernames[account.team_id];
            known += view.sees(account) ? account.username + " " : "";
        }
        std::vector<const contest::Team*> found;
        for (const contest::Team& team : state.teams.all()) {
            if (sought.empty() ||
                contains(contest::folded(team.id + " " + usernames[team.id] + team.name + " " +
                                         contest::Affiliations{.state = state}.organization_of(team)),
                         sought)) {
                found.push_back(&team);
            }
        }
        std::ranges::sort(found, {}, [&](const contest::Team* team) {
            return std::tie(state.sort_key_of(*team), team->id);
        });
        const Pager pager(call, found.size());
        Json teams = Json::array();
        for (const contest::Team* team : std::span(found).subspan(pager.first, pager.end - pager.first)) {
            teams.push_back(team_part(view, *team));
            teams.back()["usernames"] = usernames[team->id];
        }
        Json data = known_names_part(state);
        data.update(
            {{"q", call.text("q")},
             {"count", counted(found.size(), "team")},
             {"is_final", view.phases.finalized.has_value()},
             {"teams", teams},
             {"members_page", call.site && call.site->viewer_manages ? "/manage/" + state.settings.id : ""},
             {"others", accounts_part(view, {})},
             {"seen", seen_part(password_facts(view, {}))},
             {"pager", pager.part(query_of(call, {"q"}))}});
        return data;
    }));
}

Response team_page(const RequestContext& call) {
    Json data = call.read([&](const contest::View& view) {
        const contest::Team& team = view.state.teams.at(call.path("id"));
        Json part = team_part(view, team);
        part.update(known_names_part(view.state));
        part.update({{"is_final", view.phases.finalized.has_value()},
                     {"accounts", accounts_part(view, team.id)},
                     {"time", own_time_part(view, team.id)},
                     {"ties", contest::ties_of(view.state, team.id)},
                     {"seen", seen_part(team_facts(view, team))},
                     {"standing", {{"seen", seen_part(standing_facts(team))}}}});
        return part;
    });
    const std::string title = data["name"];
    return page_reply(call, "organiser/team", title, std::move(data));
}

}  // namespace judge::web
