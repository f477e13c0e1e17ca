#include "judge/contest/rules/judging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/base/text/json.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/rules/scoring.hpp"
#include "judge/contest/rules/submitting.hpp"

namespace judge::contest {
namespace {

std::string finding_id(const Job& job) {
    return fmt::format("{}/{}", name_of(job.kind), job.subject);
}

// Those directly beneath the secret data, if the score is their sum.
std::map<std::string, double> additive_groups(const Json& report, double score) {
    std::map<std::string, double> groups;
    double sum = 0;
    for (const Json& group : report.value("groups", Json::array())) {
        const std::string name = group.at("name");
        if (name.starts_with("secret/") && std::ranges::count(name, '/') == 1) {
            sum += groups[name] = group.at("score").get<double>();
        }
    }
    return std::abs(sum - score) < 1e-6 ? groups : std::map<std::string, double>();
}

void read_score(const Settings& settings, const ContestProblem& problem, Json& report, Ruling& ruling) {
    const PackageFacts& package = problem.package;
    if (!package.scoring) {
        ruling.score = ruling.verdict == Verdict::accepted ? 100 : 0;
        return;
    }
    const double score = std::max(0.0, report["score"].is_number() ? report["score"].get<double>() : 0.0);
    ruling.score = score;
    ruling.group_scores = additive_groups(report, score);
    if (!settings.scored && ruling.verdict == Verdict::accepted && package.max_score &&
        !is_full_score(problem, score)) {
        ruling.verdict = Verdict::wrong_answer;
        report["message"] = fmt::format("scored {} of {}, and this contest counts only full solutions", score,
                                        *package.max_score);
    }
}

void record_ruling(Edit& edit, const Job& job, const ContestProblem& problem, Time started,
                   const JobResult& result) {
    Json report = result.report.empty() ? Json::object() : Json::parse(result.report);
    Ruling ruling{.submission = job.number,
                  .rejudge = job.rejudge,
                  .edition = problem.edition(),
                  .started = started,
                  .ended = edit.now};
    if (result.failure.empty()) {
        ruling.verdict =
            verdict_with_code(report.at("verdict").get<std::string>()).value_or(Verdict::judge_error);
        read_score(edit.settings(), problem, report, ruling);
    } else {
        report["message"] = result.failure;
    }
    for (const Json& flag : report.value("flags", Json::array())) {
        ruling.flags.push_back(flag.at("code"));
    }
    for (const Json& test : report["tests"]) {
        ruling.longest_run = std::max(
            ruling.longest_run, std::chrono::round<Millis>(Seconds(test.at("cpu_seconds").get<double>())));
    }
    report["verdict"] = code_of(ruling.verdict);
    report["worker"] = result.worker;
    const Number id = job.rejudge == 0 ? make_current(edit, ruling) : edit.put(ruling);
    edit.attach_report(id, json_text(report));
}

void record_finding(Edit& edit, const Job& job, const JobResult& result) {
    Json report = result.report.empty() ? Json::object() : Json::parse(result.report);
    if (!result.failure.empty()) {
        report["ok"] = false;
        report["message"] = result.failure;
    }
    Finding finding{
        .id = finding_id(job), .ok = report.at("ok"), .report = json_text(report), .time = edit.now};
    if (const Json& limit = report["time_limit_seconds"]; limit.is_number()) {
        finding.time_limit = std::chrono::round<Millis>(Seconds(limit.get<double>()));
    }
    edit.put(finding);
    for (const ContestProblem& problem : edit.ledger.problems.all()) {
        // It may have a time limit only now.
        if (job.kind == JobKind::prepare && problem.edition() == job.subject && !edit.phases.end_of_updates) {
            edit.put(problem);
        }
    }
}

void check_again(Edit& edit, const Job& job) {
    if (const Finding* old = finding_of(edit.ledger, job)) {
        edit.erase(*old);
    }
    edit.queue(job);
}

}  // namespace

Job job_for(const Submission& submission, Number rejudge) {
    return {.kind = JobKind::judge,
            .number = submission.id,
            .rejudge = rejudge,
            .team_id = submission.team_id,
            .language = submission.language == outputs_language ? "" : submission.language};
}

Job job_for(JobKind kind, const ContestProblem& problem) {
    return {.kind = kind, .subject = problem.edition()};
}

Job job_for(const Language& language) {
    return {.kind = JobKind::language, .subject = language.id, .language = language.id};
}

std::vector<Job> open_jobs(const Ledger& ledger) {
    std::vector<Job> jobs;
    for (const ContestProblem* problem : ledger.problems_in_order()) {
        jobs.push_back(job_for(JobKind::prepare, *problem));
    }
    for (const Submission& submission : ledger.submissions.all()) {
        if (submission.ruling == 0) {
            jobs.push_back(job_for(submission));
        }
    }
    for (const Rejudge& rejudge : ledger.rejudges.all()) {
        for (const Number submission : rejudge.submissions) {
            jobs.push_back(job_for(ledger.submissions.at(submission), rejudge.id));
        }
    }
    std::erase_if(jobs, [&](const Job& job) { return !is_wanted(ledger, job); });
    return jobs;
}

const Finding* finding_of(const Ledger& ledger, const Job& job) {
    return ledger.findings.find(finding_id(job));
}

std::optional<Millis> time_limit_of(const Ledger& ledger, const ContestProblem& problem) {
    if (problem.time_limit || problem.package.time_limit) {
        return problem.time_limit ? problem.time_limit : problem.package.time_limit;
    }
    const Finding* prepared = finding_of(ledger, job_for(JobKind::prepare, problem));
    return prepared != nullptr ? prepared->time_limit : std::nullopt;
}

bool is_judgeable(const Ledger& ledger, const ContestProblem& problem) {
    return time_limit_of(ledger, problem) ||
           finding_of(ledger, job_for(JobKind::prepare, problem)) != nullptr;
}

const ContestProblem* problem_of(const Ledger& ledger, const Job& job) {
    if (job.kind == JobKind::judge) {
        return ledger.problems.find(ledger.submissions.at(job.number).problem_id);
    }
    const auto found = std::ranges::find(ledger.problems.all(), job.subject, &ContestProblem::edition);
    return found == ledger.problems.all().end() ? nullptr : &*found;
}

bool is_wanted(const Ledger& ledger, const Job& job) {
    if (job.kind != JobKind::judge) {
        return finding_of(ledger, job) == nullptr &&
               (job.kind == JobKind::language || problem_of(ledger, job) != nullptr);
    }
    if (job.rejudge == 0) {
        return ledger.submissions.at(job.number).ruling == 0;
    }
    return ledger.rejudges.at(job.rejudge).state == RejudgeState::open &&
           ledger.ruling_in(job.rejudge, job.number) == nullptr;
}

void record_result(Edit& edit, const Job& job, const std::string& edition, Time started,
                   const JobResult& result) {
    if (!is_wanted(edit.ledger, job)) {
        return;
    }
    if (job.kind != JobKind::judge) {
        record_finding(edit, job, result);
    } else if (const ContestProblem& problem = *problem_of(edit.ledger, job); problem.edition() == edition) {
        record_ruling(edit, job, problem, started, result);
    }
}

void start_preflight(Edit& edit) {
    edit.require_jury();
    for (const Language& language : edit.ledger.languages.all()) {
        if (is_offered(edit.ledger, language) && language.id != outputs_language) {
            check_again(edit, job_for(language));
        }
    }
    for (const ContestProblem* problem : edit.ledger.problems_in_order()) {
        // A time limit that was inferred must stay, so only a failed preparation is repeated.
        const Job preparation = job_for(JobKind::prepare, *problem);
        if (const Finding* prepared = finding_of(edit.ledger, preparation);
            prepared != nullptr && !prepared->ok) {
            check_again(edit, preparation);
        }
        check_again(edit, job_for(JobKind::preflight, *problem));
    }
}

void queue_early_check(Edit& edit, const ContestProblem& problem) {
    constexpr std::chrono::minutes time_for_preflight{10};
    if (edit.settings().schedule.start.value_or(Time::max()) > edit.now + time_for_preflight) {
        edit.queue(job_for(JobKind::preflight, problem));
    }
}

void put_problem(Edit& edit, const ContestProblem& problem) {
    edit.require_admin();
    edit.require_unsettled();
    require_identifier(problem.id, "a problem's id");
    checked_text(problem.label, "the label", Bytes{16});
    if (problem.package.submit_answer) {
        offer_languages(edit,
                        {{.id = outputs_language, .name = "Output files", .extensions = {"out", "ans"}}});
    }
    edit.put(problem);
    edit.queue(job_for(JobKind::prepare, problem));
    const ContestProblem* old = edit.ledger.problems.find(problem.id);
    if (old != nullptr && edit.settings().scored && full_score_of(*old) != full_score_of(problem)) {
        edit.announce_rulings(problem.id);
    }
    if (old == nullptr || old->edition() != problem.edition()) {
        edit.log(old == nullptr ? "add problem" : "replace problem",
                 fmt::format("{} ({}), package {}", problem.label, problem.id,
                             problem.package.hash.substr(0, 12)));
    }
}

void offer_languages(Edit& edit, const std::vector<Language>& languages) {
    for (const Language& language : languages) {
        if (edit.ledger.languages.find(language.id) == nullptr && !edit.phases.end_of_updates) {
            edit.put(language);
        }
    }
}

}  // namespace judge::contest
