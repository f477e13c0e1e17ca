#include "judge/worker/jobs.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/authoring/verify/time_limit.hpp"
#include "judge/authoring/verify/verify.hpp"
#include "judge/base/text/json.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/report_json.hpp"
#include "judge/grading/run/probes.hpp"
#include "judge/grading/testdata/samples.hpp"
#include "judge/statement/latex.hpp"
#include "judge/toolchain/source/source.hpp"
#include "judge/worker/http_client.hpp"

namespace judge::worker {
namespace {

// These keep a result within one message of the broker.
constexpr std::size_t most_excerpts = 10;
constexpr std::size_t most_listed_tests = 10'000;
constexpr std::size_t most_listed_findings = 100;
constexpr Bytes room_for_samples = kibibytes(512);
constexpr Bytes longest_statement = kibibytes(256);

GradeReport judged(const grading::Grader& grader, const contest::Ticket& ticket, const fs::path& folder,
                   std::size_t jobs) {
    const std::vector<fs::path> entries = sorted_entries(folder);
    const fs::path path = entries.size() == 1 ? entries.front() : folder;
    try {
        if (grader.problem().submit_answer) {
            return grader.grade(grading::SubmittedAnswers(grader.problem(), path), jobs);
        }
        Program program = toolchain::read_program(path, ticket.language, grader.problem().limits.code);
        program.entry_point = program.is_directory ? ticket.entry_point : "";
        return grader.grade(program, jobs);
    } catch (const InputError& error) {
        // What was sent is no program for this problem, which is the team's to mend.
        GradeReport unusable;
        unusable.verdict = Verdict::compile_error;
        unusable.message = error.diagnostic().message;
        unusable.limits = grader.problem().limits;
        return unusable;
    }
}

Json grade_report(grading::JudgeContext& context, PackageCache& packages, const contest::Ticket& ticket) {
    const bool is_sample_run = ticket.kind == contest::JobKind::sample_run;
    const auto grader =
        packages.grader(ticket, is_sample_run ? grading::Selection::samples : grading::Selection::all);
    const toolchain::Cache::Entry source = packages.source(ticket);
    GradeReport graded = judged(*grader, ticket, source.path / "submission", context.runner.slots());
    Json team_tests = grading::team_tests_json(graded);
    for (std::size_t failed = 0; TestResult & test : graded.tests) {
        if (test.excerpts && ++failed > most_excerpts) {
            test.excerpts.reset();
        }
        if (!test.excerpts) {
            test.team_message.clear();
        }
    }
    if (graded.tests.size() > most_listed_tests) {
        graded.tests.erase(graded.tests.begin() + most_listed_tests - 1, graded.tests.end() - 1);
    }
    std::map<std::string_view, std::size_t> ordinals;
    for (const TestCase& test : grader->problem().tests) {
        ordinals.emplace(test.name, ordinals.size() + 1);
    }
    Json report = grading::to_json(graded);
    report["team_tests"] = std::move(team_tests);
    for (const char* list : {"tests", "team_tests"}) {
        for (Json& test : report[list]) {
            if (const auto found = ordinals.find(test["name"].get<std::string>()); found != ordinals.end()) {
                test["ordinal"] = found->second;
            }
        }
    }
    return report;
}

// The server reads Markdown itself.
void add_document(grading::JudgeContext& context, const Problem& problem, const fs::path& file,
                  const char* name, Json& report) {
    try {
        if (file.extension() == ".tex") {
            report[name] = excerpt(statement::latex_as_markdown(context.runner, context.cache.scratch(),
                                                                context.stop, problem, file),
                                   longest_statement);
        }
    } catch (const JudgeError& error) {
        spdlog::warn("the {} of {} cannot be shown: {}", name, problem.id, error.what());
        report[name + std::string("_failure")] = cause_and_remedy(error);
    }
}

Json preparation_report(grading::JudgeContext& context, PackageCache& packages,
                        const contest::Ticket& ticket) {
    const Problem problem = authoring::with_time_limit(context, packages.problem(ticket));
    const grading::TestSet set = grading::build_tests(context, problem, grading::Selection::all);
    Json report{{"ok", true},
                {"time_limit_seconds", problem.limits.time.count()},
                {"samples", Json::array()},
                {"interactions", Json::array()}};
    const std::vector<grading::Sample> samples = grading::shown_samples(problem, set.tests);
    const std::vector<std::string> interactions = grading::shown_interactions(problem);
    const Bytes share{room_for_samples.count / (2 * samples.size() + interactions.size() + 1)};
    for (const grading::Sample& sample : samples) {
        report["samples"].push_back(
            {{"name", sample.name},
             {"input", excerpt(sample.input, share)},
             {"answer", excerpt(sample.answer, share)},
             {"cut", std::max(sample.input.size(), sample.answer.size()) > share.count}});
    }
    for (const std::string& interaction : interactions) {
        report["interactions"].push_back(excerpt(interaction, share));
    }
    add_document(context, problem, problem.statement, "statement", report);
    add_document(context, problem, problem.editorial, "editorial", report);
    return report;
}

Json preflight_report(grading::JudgeContext& context, PackageCache& packages, const contest::Ticket& ticket) {
    const Problem problem = packages.problem(ticket);
    const authoring::Verification verification = authoring::verify(context, problem, {});
    Json report{
        {"ok", verification.ok}, {"solutions", verification.solutions.size()}, {"findings", Json::array()}};
    for (const authoring::Finding& finding : verification.findings.all) {
        if (report["findings"].size() < most_listed_findings) {
            report["findings"].push_back(
                {{"severity", finding.severity == authoring::Severity::error ? "error" : "warning"},
                 {"message",
                  replace_all(finding.diagnostic.located_message(), (problem.directory / "").native(), "")},
                 {"hint", finding.diagnostic.hint}});
        }
    }
    return report;
}

Json language_report(grading::JudgeContext& context, const contest::Ticket& ticket) {
    const toolchain::Language& language = toolchain::language_named(ticket.language);
    const std::string failure = grading::try_language(context, language);
    return {{"ok", failure.empty()},
            {"message", failure.empty() ? context.compiler.installation(language).version : failure}};
}

Json report_for(grading::JudgeContext& context, PackageCache& packages, const contest::Ticket& ticket) {
    switch (ticket.kind) {
        case contest::JobKind::prepare:
            return preparation_report(context, packages, ticket);
        case contest::JobKind::preflight:
            return preflight_report(context, packages, ticket);
        case contest::JobKind::language:
            return language_report(context, ticket);
        default:
            return grade_report(context, packages, ticket);
    }
}

}  // namespace

contest::JobResult perform(grading::JudgeContext& context, PackageCache& packages,
                           const contest::Ticket& ticket) {
    contest::JobResult result{.attempt = ticket.attempt};
    try {
        const Json report = report_for(context, packages, ticket);
        result.report = json_text(report);
        if (report.value("verdict", "") == "JE") {
            result.failure = "judge error: " + report.value("message", "");
        }
    } catch (const std::exception& error) {
        result.failure = cause_and_remedy(error);
        result.handed_back = diagnose(error).code == unreachable_server;
    }
    if (!result.failure.empty()) {
        packages.forget(ticket);
    }
    return result;
}

}  // namespace judge::worker
