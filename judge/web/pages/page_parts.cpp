#include "judge/web/pages/page_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/package/archive/file_bundle.hpp"
#include "judge/web/handlers/submission_form.hpp"
#include "judge/web/pages/difference_part.hpp"

namespace judge::web {
namespace {

Json verdict_coded(const Json& code) {
    return code.is_string() ? verdict_part(verdict_with_code(code.get<std::string>())) : Json();
}

std::string remark_on(const contest::ContestState& state, const contest::Submission& submission) {
    if (!submission.is_official()) {
        return submission.kind == contest::ParticipationKind::upsolving ? "practice" : "virtual";
    }
    const contest::TeamClock clock(state, submission.team_id);
    if (const double factor = clock.factor_of(submission); factor < 1) {
        return fmt::format("late, ×{}", factor);
    }
    return clock.is_late(submission) ? "late" : "";
}

}  // namespace

std::string sentence(std::string clause) {
    if (!clause.empty()) {
        const bool starts_with_word =
            clause.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == clause.find(' ');
        clause.front() = starts_with_word
                             ? static_cast<char>(std::toupper(static_cast<unsigned char>(clause.front())))
                             : clause.front();
        clause += clause.ends_with('.') ? "" : ".";
    }
    return clause;
}

std::string score_text(double score) {
    return fmt::format("{}", std::round(score * 100) / 100);
}

Json moment_part(Time time) {
    return moment_part(time_text(time));
}

Json moment_part(const std::string& iso_time) {
    return {{"iso", iso_time}, {"utc", replace_all(iso_time.substr(0, 19), "T", " ") + " UTC"}};
}

Json verdict_part(std::optional<Verdict> verdict) {
    if (!verdict || verdict == Verdict::judge_error) {
        return {{"kind", verdict ? "odd" : "pending"},
                {"mark", verdict ? "!" : "…"},
                {"name", verdict ? name_of(*verdict) : "Waiting"}};
    }
    const bool is_good = verdict == Verdict::accepted;
    return {{"kind", is_good ? "good" : "bad"}, {"mark", is_good ? "✓" : "✗"}, {"name", name_of(*verdict)}};
}

Json submission_part(const contest::View& view, const contest::Submission& submission) {
    const contest::ContestState& state = view.state;
    const contest::Judgement* judgement = state.current_judgement(submission);
    const contest::ContestProblem& problem = state.problems.at(submission.problem_id);
    const bool is_jury = view.viewer.is_jury();
    return {
        {"id", submission.id},
        {"address", fmt::format("/{}/submission/{}", is_jury ? "jury" : "team", submission.id)},
        {"moment", moment_part(submission.time)},
        {"team_id", submission.team_id},
        {"team", state.teams.at(submission.team_id).name},
        {"problem_id", problem.id},
        {"problem", problem.heading()},
        {"language", state.languages.at(submission.language).name},
        {"verdict", verdict_part(judgement != nullptr ? std::optional(judgement->verdict) : std::nullopt)},
        {"score", judgement != nullptr && judgement->score && state.settings.scored
                      ? score_text(*judgement->score)
                      : ""},
        {"remark", remark_on(state, submission)},
        {"flagged", is_jury && judgement != nullptr && contest::needs_review(*judgement)}};
}

Json mark_part(const contest::Mark& mark, const contest::ContestProblem& problem, const std::string& base) {
    const char* kind = mark.score > 0 ? "odd" : "bad";
    kind = contest::is_full_score(problem, mark.score) ? "good" : kind;
    const char* note = mark.is_late ? "late" : "";
    return {
        {"address", mark.submission != 0 ? fmt::format("{}/jury/submission/{}", base, mark.submission) : ""},
        {"kind", mark.is_pending ? "pending" : kind},
        {"score", score_text(mark.score)},
        {"note", mark.is_pending ? "waiting" : note}};
}

Json report_part(const Json& report, const std::string& test_page) {
    if (report.is_null()) {
        return {};
    }
    Json part{{"verdict", verdict_coded(report.at("verdict"))},
              {"message", sentence(report.value("message", ""))},
              {"log", report.contains("compile") ? report["compile"].value("log", "") : ""},
              {"compiled", report.contains("compile") && report["compile"].value("ok", false)},
              {"flags", report.value("flags", Json::array())},
              {"groups", Json::array()},
              {"tests", Json::array()},
              {"failures", Json::array()}};
    for (const Json& group : report.value("groups", Json::array())) {
        part["groups"].push_back(
            {{"name", group["name"]},
             {"verdict", verdict_coded(group["verdict"])},
             {"score", score_text(group["score"])},
             {"max_score", group["max_score"].is_number() ? score_text(group["max_score"]) : ""}});
    }
    for (const Json& test : report.value("tests", Json::array())) {
        const std::string address =
            test_page.empty() || !test.contains("ordinal") ? "" : test_page + test["ordinal"].dump();
        part["tests"].push_back({{"name", test["name"]},
                                 {"test_address", address},
                                 {"verdict", verdict_coded(test["verdict"])},
                                 {"time", to_text(Seconds(test["cpu_seconds"].get<double>()))},
                                 {"memory", to_text(Bytes{test["memory_bytes"].get<std::uint64_t>()})}});
        if (test.contains("excerpts")) {
            const Json& excerpts = test["excerpts"];
            part["failures"].push_back({{"name", test["name"]},
                                        {"message", sentence(test["message"])},
                                        {"hint", test.value("hint", "")},
                                        {"input", excerpts["input"]},
                                        {"errors", excerpts["stderr"]},
                                        {"transcript", excerpts.value("transcript", "")},
                                        {"input_is_cut", is_cut_excerpt(excerpts["input"])},
                                        {"test_address", address},
                                        {"difference", failure_difference_part(test)}});
        }
    }
    part["has_groups"] = !part["groups"].empty();
    part["test_count"] = part["tests"].empty() ? "" : counted(part["tests"].size(), "test");
    part["few_tests"] = part["tests"].size() <= 12;
    return part;
}

Json sources_part(std::string_view zip, const std::string& language) {
    const package::Files files = package::unzipped(zip, largest_unpacked_submission);
    const Bytes share{kibibytes(512).count / files.size()};
    Json shown = Json::array();
    for (const auto& [name, content] : files) {
        const std::string text = plain_text(content.substr(0, 4 * share.count + 4));
        shown.push_back({{"name", name},
                         {"language_id", language},
                         {"text", looks_binary(text) ? "(not text)" : excerpt(text, share)}});
    }
    return shown;
}

Json choices_part(const std::vector<std::pair<std::string, std::string>>& labelled,
                  const std::string& chosen) {
    Json choices = Json::array();
    for (const auto& [value, label] : labelled) {
        choices.push_back({{"value", value}, {"label", label}, {"chosen", value == chosen}});
    }
    return choices;
}

Json problem_choices(const contest::View& view, const std::string& chosen) {
    Json choices = Json::array();
    for (const contest::ContestProblem& problem : view.problems()) {
        choices.push_back(
            {{"value", problem.id}, {"label", problem.heading()}, {"chosen", problem.id == chosen}});
    }
    return choices;
}

Pager::Pager(const RequestFields& call, std::size_t row_count)
    : Pager(static_cast<std::size_t>(contest::number_in(call.text("page"))), row_count) {}

Pager::Pager(std::size_t wanted_page, std::size_t row_count)
    : rows(row_count),
      pages(std::max<std::size_t>(1, (rows + rows_per_page - 1) / rows_per_page)),
      page(std::clamp<std::size_t>(wanted_page, 1, pages)),
      first((page - 1) * rows_per_page),
      end(std::min(rows, first + rows_per_page)) {}

Json Pager::part(const std::string& query) const {
    const auto link = [&](std::size_t to) {
        return to >= 1 && to <= pages ? fmt::format("?{}page={}", query, to) : "";
    };
    return pages == 1 ? Json()
                      : Json{{"from", first + 1},
                             {"to", end},
                             {"of", rows},
                             {"previous", link(page - 1)},
                             {"next", link(page + 1)}};
}

std::string query_of(const RequestFields& call, std::initializer_list<const char*> names) {
    std::string query;
    for (const char* name : names) {
        query += call.text(name).empty() ? "" : fmt::format("{}={}&", name, percent_encoded(call.text(name)));
    }
    return query;
}

}  // namespace judge::web
