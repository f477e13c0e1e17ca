#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/participation/participation.hpp"
#include "judge/contest/rules/settings.hpp"
#include "judge/contest/time_parsing.hpp"
#include "judge/web/handlers/homework/homework_handlers.hpp"

namespace judge::web {
namespace {

std::optional<double> late_factor_in(const RequestFields& call) {
    // People in many countries type a comma.
    const std::string text = replace_all(trimmed(call.text("late_factor")), ",", ".");
    double factor = 0;
    if (text.empty()) {
        return std::nullopt;
    }
    const std::string_view digits = text;
    if (std::from_chars(digits.begin(), digits.end(), factor).ptr != digits.end()) {
        throw RequestError(ErrorKind::invalid, "late_factor is not a number",
                           "Write 0.5 for half of the points.");
    }
    return factor;
}

contest::Number attempts_in(const RequestFields& call) {
    const std::string text(trimmed(call.text("attempts")));
    const contest::Number attempts = contest::number_in(text);
    if (!text.empty() && (attempts == 0 || attempts > contest::most_attempts)) {
        throw RequestError(ErrorKind::invalid,
                           fmt::format("attempts is not a number from 1 to {}", contest::most_attempts),
                           "Leave it empty for any number.");
    }
    return attempts;
}

Json participation_json(const contest::View& view, const std::string& team_id) {
    const contest::TeamClock clock(view.state, team_id);
    const std::optional<contest::Window> window = clock.window();
    Json extensions = Json::object();
    for (const contest::ContestProblem& problem : view.problems()) {
        if (const auto& all = clock.participation().extensions_ms; all.contains(problem.id)) {
            extensions[problem.id] = span_text(Millis(all.at(problem.id)));
        }
    }
    return {{"team_id", team_id},
            {"kind", clock.virtual_window() ? "virtual" : "official"},
            {"start_time", window ? Json(time_text(window->start)) : Json()},
            {"end_time", window ? Json(time_text(window->end)) : Json()},
            {"extra_time", span_text(clock.participation().extra_time)},
            {"extensions", extensions}};
}

}  // namespace

contest::Settings with_requested_rules(contest::Settings settings, const RequestFields& call) {
    const auto choose = [&](const char* key, const std::array<const char*, 2>& choices, bool& is_second) {
        is_second = call.has(key) ? contest::place_among(choices, call.text(key),
                                                         std::string("such ") + key + " as") == 1
                                  : is_second;
    };
    settings.name = call.has("name") ? call.text("name") : settings.name;
    settings.visibility =
        call.has("visibility") ? contest::visibility_named(call.text("visibility")) : settings.visibility;
    choose("results", {"public", "private"}, settings.private_results);
    choose("scoreboard_type", {"pass-fail", "score"}, settings.scored);
    settings.best_per_group = settings.best_per_group && settings.scored;
    settings.upsolving = call.has("upsolving") ? call.flag("upsolving") : settings.upsolving;
    settings.practice = call.has("practice") ? call.flag("practice") : settings.practice;
    if (call.has("penalty_time")) {
        settings.penalty = contest::parse_span(call.text("penalty_time"), "penalty_time", true);
    }
    settings.personal_duration =
        call.has("personal_duration") ? call.span("personal_duration") : settings.personal_duration;
    return settings;
}

Json rules_json(const contest::Settings& settings) {
    return {{"name", settings.name},
            {"visibility", contest::name_of(settings.visibility)},
            {"results", settings.private_results ? "private" : "public"},
            {"scoreboard_type", settings.scored ? "score" : "pass-fail"},
            {"upsolving", settings.upsolving},
            {"practice", settings.practice},
            {"penalty_time", span_text(settings.penalty)},
            {"personal_duration",
             settings.personal_duration ? Json(span_text(*settings.personal_duration)) : Json()}};
}

Json terms_json(const contest::Terms& terms) {
    const auto time = [](std::optional<Time> it) { return it ? Json(time_text(*it)) : Json(); };
    return {{"opens", time(terms.opens)},
            {"deadline", time(terms.deadline)},
            {"late_until", time(terms.late_until)},
            {"late_factor", terms.late_factor ? Json(*terms.late_factor) : Json()},
            {"attempts", terms.attempts > 0 ? Json(terms.attempts) : Json()}};
}

FormFacts facts_in(const Json& object) {
    FormFacts facts;
    for (const auto& [key, value] : object.items()) {
        const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
        facts.push_back({.label = key, .value = value.is_null() ? "" : text});
    }
    return facts;
}

Json handlers::edit_settings(const RequestContext& call) {
    call.allow_only(split(
        "name visibility results scoreboard_type upsolving practice penalty_time personal_duration", " "));
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, facts_in(rules_json(transaction.settings())));
        contest::edit_settings(transaction, with_requested_rules(transaction.settings(), call));
    });
    return call.read([](const contest::View& view) { return rules_json(view.state.settings); });
}

Json handlers::set_terms(const RequestContext& call) {
    call.allow_only({"opens", "deadline", "late_until", "late_factor", "attempts", "for_all"});
    const contest::Terms terms{.opens = call.time("opens"),
                               .deadline = call.time("deadline"),
                               .late_until = call.time("late_until"),
                               .late_factor = late_factor_in(call),
                               .attempts = attempts_in(call)};
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, facts_in(terms_json(transaction.problem(call.path("id")).terms)));
        for (const contest::ContestProblem& problem : transaction.problems()) {
            if (problem.id == call.path("id") || call.flag("for_all")) {
                contest::set_terms(transaction, problem.id, terms);
            }
        }
    });
    return terms_json(terms);
}

Json handlers::give_extra_time(const RequestContext& call) {
    call.allow_only({"extra_time", "problem_id", "count_upsolving"});
    const contest::ExtraTimeRequest request{
        .team_id = call.path("id"),
        .problem_id = call.text("problem_id"),
        .extra = contest::parse_span(call.required("extra_time"), "extra_time", true),
        .counts_upsolving = call.flag("count_upsolving")};
    call.write([&](contest::Transaction& transaction) { contest::give_extra_time(transaction, request); });
    return call.read([&](const contest::View& view) { return participation_json(view, call.path("id")); });
}

Json handlers::show_participation(const RequestContext& call) {
    return call.read([](const contest::View& view) { return participation_json(view, view.viewer.team_id); });
}

Json handlers::start_participation(const RequestContext& call) {
    call.write(contest::start_participation);
    return show_participation(call);
}

}  // namespace judge::web
