#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/handlers/homework/homework_handlers.hpp"
#include "judge/web/handlers/status.hpp"
#include "judge/web/pages/jury/state_parts.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/pages/team/time_parts.hpp"

namespace judge::web {
namespace {

Json problem_in_use_part(const contest::View& view, const contest::ContestProblem& problem) {
    const contest::ContestState& state = view.state;
    const std::optional<Millis> limit = contest::time_limit_of(state, problem);
    const std::string revision = problem.revision();
    bool has_submissions = false;
    std::size_t stale = 0;
    for (const contest::Submission& submission : state.submissions.all()) {
        if (submission.problem_id == problem.id) {
            const contest::Judgement* judgement = state.current_judgement(submission);
            has_submissions = true;
            stale +=
                judgement != nullptr && judgement->overridden_by.empty() && judgement->revision != revision
                    ? 1U
                    : 0U;
        }
    }
    Json terms_form = terms_json(problem.terms);
    terms_form["seen"] = seen_part(facts_in(terms_form));
    return {{"label", problem.label},
            {"name", problem.title()},
            {"rgb", problem.rgb},
            {"facts",
             fmt::format("{} · {} · {}{}", limit ? to_text(Seconds(*limit)) : "time limit to be measured",
                         to_text(problem.package.memory_limit),
                         counted(static_cast<std::size_t>(problem.package.tests), "test"),
                         problem.package.forbids_lookup_tables ? " · no lookup tables" : "")},
            {"package", problem.package.hash.substr(0, 12)},
            {"label_form", {{"seen", seen_part(label_facts(problem))}}},
            {"terms", terms_part(view, problem)},
            {"terms_form", terms_form},
            {"has_submissions", has_submissions},
            {"stale", stale > 0 ? counted(stale, "verdict") : ""}};
}

// A problem's card, but for the package in use.
Json versions_part(const RequestContext& call, const std::string& problem_id) {
    Json card{{"id", problem_id},
              {"seen", call.read([&](const contest::View& view) {
                   return seen_part(package_facts(view, problem_id));
               })},
              {"in_use", nullptr},
              {"candidate", nullptr},
              {"earlier", Json::array()}};
    for (Json version : versions_json(call, problem_id)) {
        version["moment"] = moment_part(version["time"].get<std::string>());
        version["package"] = version["hash"].get<std::string>().substr(0, 12);
        if (version["state"] == "earlier") {
            card["earlier"].push_back(std::move(version));
            continue;
        }
        const Json check = version["check"];
        version.update(check);
        version["verdict"] = state_badge(check["state"]);
        version["has_passed"] = check["state"] == "ok" || check["state"] == "warning";
        version["is_running"] = check["state"] == "running";
        card["candidate"] = std::move(version);
    }
    card["has_earlier"] = !card["earlier"].empty();
    return card;
}

}  // namespace

Response jury_problems_page(const RequestContext& call) {
    std::set<std::string> outside;
    Json data;
    const std::vector<contest::ContestProblem> problems = call.read([&](const contest::View& view) {
        for (const contest::PackageVersion& version : view.state.package_versions.all()) {
            if (view.state.problems.find(version.problem.id) == nullptr) {
                outside.insert(version.problem.id);
            }
        }
        data = {{"contest_id", view.state.settings.id},
                {"is_final", view.phases.finalized.has_value()},
                {"has_library", call.site && call.site->viewer_manages},
                {"may_change", view.viewer.role == contest::Role::admin && !view.phases.finalized}};
        return view.problems();
    });
    Json cards = Json::array();
    for (const std::string& id : outside) {
        Json card = versions_part(call, id);
        // One that was just uploaded comes first, and one that was removed last.
        card["is_removed"] = card["candidate"].is_null();
        cards.push_back(std::move(card));
    }
    for (const contest::ContestProblem& problem : problems) {
        Json in_use = preflight_json(call, problem);
        in_use["verdict"] = state_badge(in_use["state"]);
        in_use.update(
            call.read([&](const contest::View& view) { return problem_in_use_part(view, problem); }));
        cards.push_back(versions_part(call, problem.id));
        cards.back().update({{"in_use", in_use}, {"is_removed", false}});
    }
    std::ranges::stable_partition(cards.get_ref<Json::array_t&>(),
                                  [](const Json& card) { return card["is_removed"] == false; });
    data["problems"] = std::move(cards);
    return page_reply(call, "jury/jury_problems", "Problems", std::move(data));
}

}  // namespace judge::web
