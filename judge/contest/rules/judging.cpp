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

std::string check_result_id(const Job& job) {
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

void read_score(const Settings& settings, const ContestProblem& problem, Json& report, Judgement& judgement) {
    const PackageFacts& package = problem.package;
    if (!package.scoring) {
        judgement.score = judgement.verdict == Verdict::accepted ? 100 : 0;
        return;
    }
    const double score = std::max(0.0, report["score"].is_number() ? report["score"].get<double>() : 0.0);
    judgement.score = score;
    judgement.group_scores = additive_groups(report, score);
    if (!settings.scored && judgement.verdict == Verdict::accepted && package.max_score &&
        !is_full_score(problem, score)) {
        judgement.verdict = Verdict::wrong_answer;
        report["message"] = fmt::format("scored {} of {}, and this contest counts only full solutions", score,
                                        *package.max_score);
    }
}

void record_judgement(Transaction& transaction, const Job& job, const ContestProblem& problem, Time started,
                      const JobResult& result) {
    Json report = result.report.empty() ? Json::object() : Json::parse(result.report);
    Judgement judgement{.submission = job.number,
                        .rejudge = job.rejudge,
                        .revision = problem.revision(),
                        .started = started,
                        .ended = transaction.now};
    if (result.failure.empty()) {
        judgement.verdict =
            verdict_with_code(report.at("verdict").get<std::string>()).value_or(Verdict::judge_error);
        read_score(transaction.settings(), problem, report, judgement);
    } else {
        report["message"] = result.failure;
    }
    for (const Json& flag : report.value("flags", Json::array())) {
        judgement.flags.push_back(flag.at("code"));
    }
    for (const Json& test : report["tests"]) {
        judgement.longest_run = std::max(
            judgement.longest_run, std::chrono::round<Millis>(Seconds(test.at("cpu_seconds").get<double>())));
    }
    report["verdict"] = code_of(judgement.verdict);
    report["worker"] = result.worker;
    const Number id = job.rejudge == 0 ? make_current(transaction, judgement) : transaction.put(judgement);
    transaction.attach_report(id, json_text(report));
}

void record_check_result(Transaction& transaction, const Job& job, const JobResult& result) {
    Json report = result.report.empty() ? Json::object() : Json::parse(result.report);
    if (!result.failure.empty()) {
        report["ok"] = false;
        report["message"] = result.failure;
    }
    CheckResult finding{.id = check_result_id(job),
                        .ok = report.at("ok"),
                        .report = json_text(report),
                        .time = transaction.now};
    if (const Json& limit = report["time_limit_seconds"]; limit.is_number()) {
        finding.time_limit = std::chrono::round<Millis>(Seconds(limit.get<double>()));
    }
    transaction.put(finding);
    for (const ContestProblem& problem : transaction.state.problems.all()) {
        // It may have a time limit only now.
        if (job.kind == JobKind::prepare && problem.revision() == job.subject &&
            !transaction.phases.end_of_updates) {
            transaction.put(problem);
        }
    }
}

void check_again(Transaction& transaction, const Job& job) {
    if (const CheckResult* old = check_result_of(transaction.state, job)) {
        transaction.erase(*old);
    }
    transaction.queue(job);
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
    return {.kind = kind, .subject = problem.revision()};
}

Job job_for(const Language& language) {
    return {.kind = JobKind::language, .subject = language.id, .language = language.id};
}

std::vector<Job> open_jobs(const ContestState& state) {
    std::vector<Job> jobs;
    for (const ContestProblem* problem : state.problems_in_order()) {
        jobs.push_back(job_for(JobKind::prepare, *problem));
    }
    for (const Submission& submission : state.submissions.all()) {
        if (submission.judgement == 0) {
            jobs.push_back(job_for(submission));
        }
    }
    for (const Rejudge& rejudge : state.rejudges.all()) {
        for (const Number submission : rejudge.submissions) {
            jobs.push_back(job_for(state.submissions.at(submission), rejudge.id));
        }
    }
    std::erase_if(jobs, [&](const Job& job) { return !is_wanted(state, job); });
    return jobs;
}

const CheckResult* check_result_of(const ContestState& state, const Job& job) {
    return state.findings.find(check_result_id(job));
}

std::optional<Millis> time_limit_of(const ContestState& state, const ContestProblem& problem) {
    if (problem.time_limit || problem.package.time_limit) {
        return problem.time_limit ? problem.time_limit : problem.package.time_limit;
    }
    const CheckResult* prepared = check_result_of(state, job_for(JobKind::prepare, problem));
    return prepared != nullptr ? prepared->time_limit : std::nullopt;
}

bool is_judgeable(const ContestState& state, const ContestProblem& problem) {
    return time_limit_of(state, problem) ||
           check_result_of(state, job_for(JobKind::prepare, problem)) != nullptr;
}

const ContestProblem* problem_of(const ContestState& state, const Job& job) {
    if (job.kind == JobKind::judge) {
        return state.problems.find(state.submissions.at(job.number).problem_id);
    }
    const auto found = std::ranges::find(state.problems.all(), job.subject, &ContestProblem::revision);
    return found == state.problems.all().end() ? nullptr : &*found;
}

bool is_wanted(const ContestState& state, const Job& job) {
    if (job.kind != JobKind::judge) {
        return check_result_of(state, job) == nullptr &&
               (job.kind == JobKind::language || problem_of(state, job) != nullptr);
    }
    if (job.rejudge == 0) {
        return state.submissions.at(job.number).judgement == 0;
    }
    return state.rejudges.at(job.rejudge).state == RejudgeState::open &&
           state.judgement_in(job.rejudge, job.number) == nullptr;
}

void record_result(Transaction& transaction, const Job& job, const std::string& revision, Time started,
                   const JobResult& result) {
    if (!is_wanted(transaction.state, job)) {
        return;
    }
    if (job.kind != JobKind::judge) {
        record_check_result(transaction, job, result);
    } else if (const ContestProblem& problem = *problem_of(transaction.state, job);
               problem.revision() == revision) {
        record_judgement(transaction, job, problem, started, result);
    }
}

void start_preflight(Transaction& transaction) {
    transaction.require_jury();
    for (const Language& language : transaction.state.languages.all()) {
        if (is_offered(transaction.state, language) && language.id != outputs_language) {
            check_again(transaction, job_for(language));
        }
    }
    for (const ContestProblem* problem : transaction.state.problems_in_order()) {
        // A time limit that was inferred must stay, so only a failed preparation is repeated.
        const Job preparation = job_for(JobKind::prepare, *problem);
        if (const CheckResult* prepared = check_result_of(transaction.state, preparation);
            prepared != nullptr && !prepared->ok) {
            check_again(transaction, preparation);
        }
        check_again(transaction, job_for(JobKind::preflight, *problem));
    }
}

void queue_early_check(Transaction& transaction, const ContestProblem& problem) {
    constexpr std::chrono::minutes time_for_preflight{10};
    if (transaction.settings().schedule.start.value_or(Time::max()) > transaction.now + time_for_preflight) {
        transaction.queue(job_for(JobKind::preflight, problem));
    }
}

void put_problem(Transaction& transaction, const ContestProblem& problem) {
    transaction.require_admin();
    transaction.require_unsettled();
    require_identifier(problem.id, "a problem's id");
    checked_text(problem.label, "the label", Bytes{16});
    if (problem.package.submit_answer) {
        offer_languages(transaction,
                        {{.id = outputs_language, .name = "Output files", .extensions = {"out", "ans"}}});
    }
    transaction.put(problem);
    transaction.queue(job_for(JobKind::prepare, problem));
    const ContestProblem* old = transaction.state.problems.find(problem.id);
    if (old != nullptr && transaction.settings().scored && full_score_of(*old) != full_score_of(problem)) {
        transaction.announce_rulings(problem.id);
    }
    if (old == nullptr || old->revision() != problem.revision()) {
        transaction.log(old == nullptr ? "add problem" : "replace problem",
                        fmt::format("{} ({}), package {}", problem.label, problem.id,
                                    problem.package.hash.substr(0, 12)));
    }
}

void offer_languages(Transaction& transaction, const std::vector<Language>& languages) {
    for (const Language& language : languages) {
        if (transaction.state.languages.find(language.id) == nullptr && !transaction.phases.end_of_updates) {
            transaction.put(language);
        }
    }
}

}  // namespace judge::contest
