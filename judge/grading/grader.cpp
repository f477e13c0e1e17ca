#include "judge/grading/grader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "judge/base/diagnostic.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/package_program.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/source.hpp"

namespace judge::grading {
namespace {

// Which tests are still wanted. A failure calls off the later ones and never an earlier one, so the verdict
// does not depend on what finishes first.
class Cutoff {
public:
    explicit Cutoff(std::size_t count) : end_(count) {}

    std::optional<std::stop_token> start(std::size_t index) {
        const std::scoped_lock lock(mutex_);
        return index < end_ ? std::optional(started_[index].get_token()) : std::nullopt;
    }

    void call_off_from(std::size_t index) {
        const std::scoped_lock lock(mutex_);
        end_ = std::min(end_, index);
        for (auto later = started_.lower_bound(index); later != started_.end(); ++later) {
            later->second.request_stop();
        }
    }

    std::size_t end() {
        const std::scoped_lock lock(mutex_);
        return end_;
    }

private:
    std::mutex mutex_;
    std::size_t end_;
    std::map<std::size_t, std::stop_source> started_;
};

void require_allowed(const Problem& problem, const Program& submission) {
    if (!problem.languages.empty() && std::ranges::count(problem.languages, submission.language) == 0) {
        throw InputError(
            {.code = "language-not-allowed",
             .message = fmt::format("the problem {} does not allow {}", problem.id, submission.language),
             .hint = fmt::format("Use one of: {}.", fmt::join(problem.languages, ", ")),
             .file = submission.name});
    }
}

}  // namespace

Grader::Grader(Workshop& workshop, Problem problem, GradeOptions options)
    : workshop_(workshop),
      problem_(std::move(problem)),
      options_(options),
      digest_(package::digest_of(problem_)),
      checker_(workshop_, problem_) {
    if (!problem_.timing.limit_is_stated) {
        throw InputError({.code = "no-time-limit",
                          .message = "limits.time_limit is missing",
                          .hint = "Run `judge verify` on the problem to infer one. Then state it in seconds, "
                                  "like \"limits: {time_limit: 1}\", or give it with --time-limit.",
                          .file = problem_.directory / "problem.yaml"});
    }
    try {
        tests_ = build_tests(workshop_, problem_, options_.selection);
        checker_.build();
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        why_no_tests_ = cause_and_remedy(error);
    }
}

std::vector<TestResult> Grader::run_tests(const toolchain::Executable& program, const std::string& name,
                                          std::size_t lanes) const {
    const std::vector<TestCase>& tests = tests_.tests;
    std::vector<TestResult> results(tests.size());
    Cutoff cutoff(tests.size());
    const std::stop_callback on_stop(workshop_.stop, [&] { cutoff.call_off_from(0); });
    const std::string activity = "Testing " + name;
    std::atomic<std::size_t> done = 0;
    workshop_.progress.show(activity, 0, tests.size());
    parallel_for(tests.size(), lanes, [&](std::size_t index) {
        const std::optional<std::stop_token> stop = cutoff.start(index);
        if (!stop) {
            return;
        }
        try {
            results[index] = run_test(workshop_, problem_, checker_, program, tests[index], *stop);
        } catch (const Cancelled&) {
            return;
        }
        if (results[index].verdict != Verdict::accepted && !options_.go_on_after_failure) {
            cutoff.call_off_from(index + 1);
        }
        workshop_.progress.show(activity, ++done, tests.size());
    });
    if (workshop_.stop.stop_requested()) {
        throw Cancelled{};
    }
    results.resize(cutoff.end());
    return results;
}

void Grader::compile_and_run(const Program& submission, std::size_t lanes, Judgement& judgement) const {
    judgement.toolchain =
        workshop_.compiler.installation(toolchain::language_named(submission.language)).version;
    const Program program = with_included_files(problem_, submission);
    const toolchain::Build build = workshop_.compiler.build(program, problem_.limits);
    judgement.compilation = build.compilation;
    if (!build.executable) {
        judgement.verdict = Verdict::compile_error;
        judgement.message = build.compilation.failure;
        return;
    }
    judgement.tests = run_tests(*build.executable, submission.name, lanes);
    judgement.verdict = Verdict::accepted;
    judgement.message =
        "passed " + counted(judgement.tests.size(), options_.selection == Selection::all ? "test" : "sample");
    for (TestResult& test : judgement.tests) {
        if (test.excerpts) {
            test.excerpts->errors = toolchain::with_own_name(program, test.excerpts->errors);
        }
        if (test.verdict != Verdict::accepted && judgement.verdict == Verdict::accepted) {
            judgement.verdict = test.verdict;
            judgement.message = fmt::format("{}: {}", test.name, test.message);
        }
    }
}

Judgement Grader::grade(const Program& submission, std::size_t lanes) const {
    require_allowed(problem_, submission);
    Judgement judgement;
    judgement.problem_id = problem_.id;
    judgement.problem_digest = digest_;
    judgement.submission_name = submission.name;
    judgement.submission_digest = toolchain::digest_of(submission);
    judgement.language = submission.language;
    judgement.isolation = workshop_.runner.isolation();
    judgement.limits = problem_.limits;
    judgement.tests_total = tests_.tests.size();
    judgement.message = why_no_tests_;
    try {
        if (why_no_tests_.empty()) {
            compile_and_run(submission, lanes, judgement);
        }
    } catch (const std::exception& error) {
        judgement.verdict = Verdict::judge_error;
        judgement.message = cause_and_remedy(error);
    }
    return judgement;
}

}  // namespace judge::grading
