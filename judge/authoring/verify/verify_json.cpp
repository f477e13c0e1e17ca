#include <nlohmann/json.hpp>

#include "judge/authoring/verify/bounds/bounds_report.hpp"
#include "judge/authoring/verify/verify_report.hpp"
#include "judge/model/report_json.hpp"

namespace judge::authoring {
namespace {

Json solution_json(const SolutionReport& solution, const std::vector<std::string>& tests) {
    Json cells = Json::array();
    for (std::size_t column = 0; column < solution.cells.size(); ++column) {
        const Cell& cell = solution.cells[column];
        if (cell.skipped) {
            continue;
        }
        cells.push_back({{"name", tests[column]},
                         {"verdict", code_of(cell.verdict)},
                         {"cpu_seconds", json_seconds(cell.cpu_time)},
                         {"memory_bytes", cell.memory.count},
                         {"message", cell.message},
                         {"reused", cell.reused}});
    }
    return {{"name", solution.name},
            {"verdict", solution.verdict ? Json(code_of(*solution.verdict)) : Json()},
            {"score", solution.score ? Json(*solution.score) : Json()},
            {"groups", judge::to_json(solution.groups)},
            {"status", word_for(solution.status)},
            {"tests", std::move(cells)}};
}

Json finding_json(const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    Json json{{"severity", word_for(finding.severity)},
              {"code", diagnostic.code},
              {"file", diagnostic.file},
              {"line", diagnostic.line > 0 ? Json(diagnostic.line) : Json()},
              {"message", diagnostic.message},
              {"hint", diagnostic.hint}};
    if (finding.input) {
        json["input"] = *finding.input;
    }
    return json;
}

Json bound_json(const std::optional<TimeBound>& bound) {
    if (!bound) {
        return nullptr;
    }
    return {{"submission", bound->solution},
            {"test", bound->test},
            {"cpu_seconds", json_seconds(bound->time)},
            {"stopped", bound->stopped}};
}

Json exhaustive_json(const ExhaustiveReport& report) {
    Json solutions = Json::array();
    for (const std::string& name : report.solutions) {
        solutions.push_back(
            {{"name", name}, {"cpu_seconds", json_seconds(report.cpu_times[solutions.size()])}});
    }
    return {{"agreed", report.agreed},
            {"cases", report.cases},
            {"batches_total", report.batches_total},
            {"batches_checked", report.batches_checked},
            {"batches_reused", report.batches_reused},
            {"wall_seconds", json_seconds(report.wall_time)},
            {"submissions", std::move(solutions)}};
}

Json mutation_json(const MutationReport& report) {
    constexpr std::array fates{"does_not_compile", "killed", "same_program", "survived", "wrong"};
    Json tried = Json::array();
    for (const Mutant& mutant : report.tried) {
        tried.push_back({{"submission", mutant.solution},
                         {"file", mutant.file.empty() ? Json() : Json(mutant.file)},
                         {"line", mutant.change.line},
                         {"column", mutant.change.column},
                         {"kind", name_of_kind(mutant.change.kind)},
                         {"before", mutant.change.before},
                         {"after", mutant.change.after},
                         {"fate", fates.at(static_cast<std::size_t>(mutant.status))}});
        if (const auto& found = mutant.counterexample) {
            tried.back()["counterexample"] = {{"verdict", code_of(found->result.verdict)},
                                              {"input", found->the_case.input},
                                              {"expected", found->the_case.answer},
                                              {"seed", found->the_case.seed},
                                              {"source_file", mutant.cached_source.native()}};
        }
    }
    return {{"possible", report.possible},
            {"stress_cases", report.stress_cases ? Json(*report.stress_cases) : Json()},
            {"wall_seconds", json_seconds(report.wall_time)},
            {"tried", std::move(tried)}};
}

}  // namespace

Json verification_json(const Verification& report) {
    const Timing& timing = report.timing;
    Json json{{"ok", report.ok},
              {"problem", {{"id", report.problem_id}, {"digest", report.problem_digest}}},
              {"time_limit_seconds", timing.limit ? Json(json_seconds(*timing.limit)) : Json()},
              {"timing",
               {{"inferred", timing.inferred},
                {"lower_bound", bound_json(timing.lower)},
                {"upper_bound", bound_json(timing.upper)}}},
              {"runs", {{"made", report.count_runs(false)}, {"reused", report.count_runs(true)}}},
              {"submissions", Json::array()},
              {"diagnostics", Json::array()}};
    for (const SolutionReport& solution : report.solutions) {
        json["submissions"].push_back(solution_json(solution, report.tests));
    }
    for (const Finding& finding : report.findings.all) {
        json["diagnostics"].push_back(finding_json(finding));
    }
    if (report.quick) {
        json["quick"] = true;
    }
    if (report.bounds) {
        json["bounds"] = bounds_json(*report.bounds);
    }
    if (report.exhaustive) {
        json["exhaustive"] = exhaustive_json(*report.exhaustive);
    }
    if (report.mutation) {
        json["mutants"] = mutation_json(*report.mutation);
    }
    return json;
}

}  // namespace judge::authoring
