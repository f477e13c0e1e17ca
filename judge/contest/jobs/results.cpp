#include "judge/contest/jobs/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/package_versions.hpp"
#include "judge/contest/rules/scoring.hpp"
#include "judge/model/report_json.hpp"
#include "judge/queue/stored_report.hpp"

namespace judge::contest {
namespace {

// The subtasks' scores, if the whole score is their sum.
std::map<std::string, double> additive_groups(const GradeReport& graded, double score) {
    std::map<std::string, double> groups;
    double sum = 0;
    for (const GroupResult& group : graded.groups) {
        if (is_subtask(group)) {
            sum += groups[group.name] = group.score;
        }
    }
    return std::abs(sum - score) < 1e-6 ? groups : std::map<std::string, double>();
}

// In a pass-fail contest this may also change the report's verdict.
void give_score(const Settings& settings, const ContestProblem& problem, GradeReport& graded,
                Judgement& judgement) {
    const PackageFacts& package = problem.package;
    if (!package.scoring) {
        judgement.score = graded.verdict == Verdict::accepted ? 100 : 0;
        return;
    }
    const double reported = graded.score.value_or(0);
    const double score = std::isfinite(reported) ? std::max(0.0, reported) : 0.0;
    judgement.score = score;
    judgement.group_scores = additive_groups(graded, score);
    if (!settings.scored && graded.verdict == Verdict::accepted && package.max_score &&
        !is_full_score(problem, score)) {
        graded.verdict = Verdict::wrong_answer;
        graded.message = fmt::format("scored {} of {}, and this contest counts only full solutions", score,
                                     *package.max_score);
    }
}

// Empty if the job succeeded.
template <typename Kind>
std::string failure_of(const queue::JobResult& result) {
    return result.failure.empty() && result.report<Kind>() == nullptr ? "the worker sent no report"
                                                                      : result.failure;
}

// `complete` adds to the record what the job's report says.
template <typename Kind, typename Check, typename Complete>
void put_check_result(Transaction& transaction, const Check& check, const queue::JobResult& result,
                      Complete complete) {
    CheckResult record{.id = check_result_id(check), .time = transaction.now};
    if (const auto* report = result.report<Kind>(); report != nullptr && result.failure.empty()) {
        record.report = queue::stored_text(*report);
        complete(record, *report);
    } else {
        record.report =
            queue::stored_text(queue::CheckOutcome{.ok = false, .message = failure_of<Kind>(result)});
    }
    transaction.put(std::move(record));
}

}  // namespace

void record_judgement(Transaction& transaction, const GradingAttempt& attempt,
                      const queue::JobResult& result) {
    const ContestState& state = transaction.state;
    const Grading& grading = attempt.grading;
    const ContestProblem& problem = state.problems.at(state.submissions.at(grading.submission).problem_id);
    if (!is_wanted(state, grading) || problem.revision() != attempt.revision) {
        return;
    }
    const JudgingReport* sent = result.report<queue::Grade>();
    JudgingReport report = sent != nullptr ? *sent : JudgingReport{.origin = JudgingReport::Origin::failure};
    report.worker = result.worker;
    GradeReport& graded = report.graded;
    Judgement judgement{.submission = grading.submission,
                        .rejudge = grading.rejudge,
                        .revision = attempt.revision,
                        .started = attempt.started,
                        .ended = transaction.now};
    if (const std::string failure = failure_of<queue::Grade>(result); failure.empty()) {
        give_score(transaction.settings(), problem, graded, judgement);
    } else {
        graded.verdict = Verdict::judge_error;
        graded.message = failure;
    }
    judgement.verdict = graded.verdict;
    for (const Flag& flag : graded.flags) {
        judgement.flags.push_back(flag.code);
    }
    for (const TestResult& test : graded.tests) {
        // As the stored report has it, so that the API's runs agree with their judgement.
        const Seconds time(json_seconds(test.cpu_time));
        judgement.longest_run = std::max(judgement.longest_run, std::chrono::round<Millis>(time));
    }
    const Number id =
        grading.rejudge == 0 ? make_current(transaction, judgement) : transaction.put(judgement);
    transaction.attach_report(id, queue::stored_text(report));
}

void record_check(Transaction& transaction, const PreparationCheck& check, const queue::JobResult& result) {
    const auto complete = [](CheckResult& record, const queue::Preparation& preparation) {
        record.ok = true;
        if (preparation.time_limit) {
            record.time_limit = std::chrono::round<Millis>(*preparation.time_limit);
        }
    };
    put_check_result<queue::Prepare>(transaction, check, result, complete);
    for (const ContestProblem& problem : transaction.state.problems.all()) {
        // It may have a time limit only now.
        if (problem.revision() == check.subject && !transaction.phases.end_of_updates) {
            transaction.put(problem);
        }
    }
    for (const PackageVersion& version : transaction.state.package_versions.all()) {
        if (version.is_candidate && failure_of<queue::Prepare>(result).empty() &&
            problem_with(transaction.state, version).revision() == check.subject) {
            transaction.request(PreflightCheck{.subject = check.subject});
        }
    }
}

void record_check(Transaction& transaction, const PreflightCheck& check, const queue::JobResult& result) {
    put_check_result<queue::Verify>(transaction, check, result,
                                    [](CheckResult& record, const auto& report) { record.ok = report.ok; });
}

void record_check(Transaction& transaction, const LanguageCheck& check, const queue::JobResult& result) {
    put_check_result<queue::ProbeLanguage>(
        transaction, check, result, [](CheckResult& record, const auto& report) { record.ok = report.ok; });
}

void record_check(Transaction& transaction, const ClassReportCheck& check, const queue::JobResult& result) {
    put_check_result<queue::ReportOnClass>(transaction, check, result,
                                           [](CheckResult& record, const auto&) { record.ok = true; });
}

}  // namespace judge::contest
