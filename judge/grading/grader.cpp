#include "judge/grading/grader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>

#include "judge/base/diagnostic.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/advice.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/grading/score/test_scheduler.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/grading/transcripts.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/cache/cache_index.hpp"
#include "judge/toolchain/cache/file_facts.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::grading {
namespace {

TestResult skipped_result(const TestCase& test) {
    return {.name = test.name, .state = TestState::skipped};
}

Problem with_unanswered_tests(Problem problem) {
    std::ranges::move(std::exchange(problem.unanswered_tests, {}), std::back_inserter(problem.tests));
    return problem;
}

// For tests none of which failed.
std::string success_message(const std::vector<TestResult>& tests, Selection selection) {
    const auto unchecked =
        static_cast<std::size_t>(std::ranges::count(tests, TestState::unchecked, &TestResult::state));
    const auto passed =
        static_cast<std::size_t>(std::ranges::count(tests, Verdict::accepted, &TestResult::verdict)) -
        unchecked;
    std::string checked = "passed " + counted(passed, selection == Selection::all ? "test" : "sample");
    if (unchecked == 0) {
        return checked;
    }
    return fmt::format("{}ran {} with no answer to compare with", passed > 0 ? checked + ", and " : "",
                       counted(unchecked, "input"));
}

}  // namespace

void require_allowed(const Problem& problem, const Program& submission) {
    const toolchain::Language& language = toolchain::language_named(submission.language);
    const auto names_it = [&](const std::string& name) {
        return name == language.id || name == language.code;
    };
    if (language.only_for_packages ||
        (!problem.languages.empty() && std::ranges::none_of(problem.languages, names_it))) {
        throw InputError(
            {.code = "language-not-allowed",
             .message = fmt::format("the problem {} does not allow {}", problem.id, submission.language),
             .hint = problem.languages.empty()
                         ? "Use a language that `judge doctor` lists."
                         : fmt::format("Use one of: {}.", fmt::join(problem.languages, ", ")),
             .file = submission.name});
    }
}

Grader::Grader(JudgeContext& context, const Auditor& auditor, Problem problem, GradeOptions options)
    : context_(context),
      auditor_(auditor),
      problem_(with_unanswered_tests(std::move(problem))),
      options_(std::move(options)),
      digest_(package::digest_of(problem_, toolchain::RememberingHasher{context.cache})),
      checker_(context_, problem_),
      static_validator_(context_, problem_),
      scorer_(context_, problem_) {
    if (!problem_.timing.limit_is_stated && !problem_.submit_answer) {
        throw std::invalid_argument("the time limit must be inferred before grading");
    }
    try {
        tests_ = build_tests(context_, problem_, options_.selection);
        std::erase_if(tests_.tests, [&](const TestCase& test) {
            return !options_.only_tests.empty() && std::ranges::count(options_.only_tests, test.name) == 0;
        });
        normalise_tests(context_, tests_);
        rules_ = rules_for(problem_, tests_.tests);
        checker_.build();
        static_validator_.build();
        scorer_.build();
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        why_no_tests_ = cause_and_remedy(error);
        disk_was_full_ = toolchain::is_full_disk(error);
    }
}

std::vector<TestResult> Grader::run_tests(const TestJudge& judge, const std::string& name,
                                          std::size_t jobs) const {
    const std::vector<TestCase>& tests = tests_.tests;
    std::vector<TestResult> results(tests.size());
    std::ranges::transform(tests, results.begin(), skipped_result);
    TestScheduler scheduler(rules_, tests.size());
    const std::stop_callback on_stop(context_.stop, [&] { scheduler.call_off_all(); });
    const std::string activity = "Testing " + name;
    std::atomic<std::size_t> done = 0;
    context_.progress.show(activity, 0, tests.size());
    parallel_for(tests.size(), jobs, [&](std::size_t index) {
        const std::optional<std::stop_token> stop = scheduler.start(index);
        if (!stop) {
            return;
        }
        try {
            results[index] = judge(tests[index], *stop);
        } catch (const Cancelled&) {
            return;
        }
        const TestResult& result = results[index];
        scheduler.finish(index, !result.is_skipped() && result.verdict != Verdict::accepted &&
                                    !options_.go_on_after_failure);
        context_.progress.show(activity, ++done, tests.size());
    });
    if (context_.stop.stop_requested()) {
        throw Cancelled{};
    }
    return results;
}

void Grader::conclude(std::vector<TestResult> static_tests, GradeReport& report) const {
    std::vector<TestResult>& tests = report.tests;
    Scoresheet sheet = scorer_.score(rules_, tests, static_tests);
    for (std::size_t index = 0; index < tests.size() && !options_.go_on_after_failure; ++index) {
        tests[index].state = sheet.reached[index] ? tests[index].state : TestState::skipped;
    }
    std::erase_if(tests, [](const TestResult& test) { return test.is_skipped(); });
    tests.insert(tests.begin(), static_tests.begin(), static_tests.end());
    report.verdict = sheet.verdict;
    report.score = sheet.score;
    report.max_score = sheet.max_score;
    report.groups = std::move(sheet.groups);
    report.message = sheet.message.empty() ? success_message(tests, options_.selection) : sheet.message;
}

void Grader::audit(const Program& program, GradeReport& report) const {
    const auto passed = [](const TestResult& test) { return test.verdict == Verdict::accepted; };
    if (!options_.takes_every_test() || report.verdict != Verdict::accepted ||
        !std::ranges::all_of(report.tests, passed)) {
        return;
    }
    const std::optional<AuditResult> evidence = auditor_.audit({.context = context_,
                                                                .problem = problem_,
                                                                .checker = checker_,
                                                                .tests = tests_.tests,
                                                                .program = program});
    if (!evidence) {
        return;
    }
    report.flags.push_back(evidence->flag);
    if (evidence->rejection.empty()) {
        return;
    }
    report.verdict = Verdict::wrong_answer;
    report.message = evidence->rejection;
    forfeit(problem_, report.score, report.groups, report.message);
}

void Grader::compile_and_run(const Program& submission, std::size_t jobs, const OutputSink& on_output,
                             GradeReport& report) const {
    report.toolchain = context_.compiler.installation(toolchain::language_named(submission.language)).version;
    const Program program = with_included_files(problem_, submission);
    const toolchain::Build build = context_.compiler.build(program, problem_.limits);
    report.compilation = build.compilation;
    if (!build.executable) {
        report.verdict = Verdict::compile_error;
        report.message = advise_on_compilation(context_, problem_, submission, build.compilation);
        report.compilation.failure = report.message;
        return;
    }
    const toolchain::Executable& executable = *build.executable;
    std::vector<TestResult> static_tests;
    if (options_.takes_every_test()) {
        static_tests = static_validator_.check_all(program, executable);
    }
    report.tests_total += static_tests.size();
    const auto run = [&](const TestCase& test, const std::stop_token& stop) {
        const RunContext solution{.judge = context_,
                                  .problem = problem_,
                                  .program = executable,
                                  .limits = run_limits_for(problem_.limits),
                                  .stop = stop,
                                  .detail = options_.detail};
        TestResult result = run_test(solution, checker_, test, on_output);
        if (result.excerpts) {
            result.excerpts->errors = toolchain::with_own_name(program, result.excerpts->errors);
        }
        advise_on_test(problem_, submission, test, result);
        return result;
    };
    report.tests = run_tests(run, submission.name, jobs);
    conclude(std::move(static_tests), report);
    add_transcripts({.judge = context_,
                     .problem = problem_,
                     .program = executable,
                     .limits = run_limits_for(problem_.limits),
                     .stop = context_.stop},
                    checker_, tests_.tests, report.tests);
    audit(program, report);
}

GradeReport Grader::judge_with(GradeReport report, const std::function<void(GradeReport&)>& work) const {
    report.problem_id = problem_.id;
    report.problem_digest = digest_;
    report.isolation = context_.runner.isolation();
    report.limits = problem_.limits;
    report.tests_total = tests_.tests.size();
    report.message = why_no_tests_;
    report.disk_was_full = disk_was_full_;
    try {
        if (why_no_tests_.empty()) {
            work(report);
        }
    } catch (const std::exception& error) {
        report.verdict = Verdict::judge_error;
        report.message = cause_and_remedy(error);
        report.disk_was_full = toolchain::is_full_disk(error);
        std::erase_if(report.tests, [](const TestResult& test) { return test.is_skipped(); });
    }
    return report;
}

GradeReport Grader::grade(const Program& submission, std::size_t jobs, const OutputSink& on_output) const {
    require_allowed(problem_, submission);
    GradeReport start;
    start.submission_name = submission.name;
    start.submission_digest = toolchain::digest_of(submission);
    start.language = submission.language;
    return judge_with(std::move(start),
                      [&](GradeReport& report) { compile_and_run(submission, jobs, on_output, report); });
}

GradeReport Grader::grade(const SubmittedAnswers& answers, std::size_t jobs,
                          const OutputSink& on_output) const {
    GradeReport start;
    start.submission_name = answers.name();
    start.submission_digest = answers.digest();
    start.language = "outputs";
    start.compilation.ok = true;
    const auto check = [&](const TestCase& test, const std::stop_token& stop) {
        const bool is_excused = options_.takes_every_test() && !answers.is_due(test);
        TestResult result = is_excused ? skipped_result(test) : answers.check(checker_, test, stop);
        if (const Descriptor output = on_output ? answers.open_output(test) : Descriptor()) {
            on_output(result, output.get());
        }
        return result;
    };
    return judge_with(std::move(start), [&](GradeReport& report) {
        report.tests = run_tests(check, answers.name(), jobs);
        conclude({}, report);
    });
}

}  // namespace judge::grading
