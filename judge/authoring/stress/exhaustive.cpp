#include "judge/authoring/stress/exhaustive.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cmath>

#include "judge/authoring/stress/batch.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/parallel.hpp"
#include "judge/grading/run/package_program.hpp"

namespace judge::authoring {
namespace {

// Shows how far the batches are, and how long the rest will take at the pace so far.
class TimeEstimate {
public:
    TimeEstimate(Progress& progress, std::size_t total) : progress_(progress), total_(total) {}

    void count(bool reused) {
        const std::scoped_lock lock(mutex_);
        ++done_;
        run_ += reused ? 0 : 1;
        if (run_ == 0) {
            return;
        }
        const Seconds elapsed = watch_.elapsed();
        const long left =
            std::lround(elapsed.count() / static_cast<double>(run_) * static_cast<double>(total_ - done_));
        const std::string estimate = fmt::format("about {}:{:02} left", left / 60, left % 60);
        progress_.show("Comparing the references, " + estimate, done_, total_);
        if (elapsed >= next_record_) {
            next_record_ = elapsed + Seconds(15);
            progress_.record(fmt::format("Compared {} of {} batches, {}", done_, total_, estimate));
        }
    }

private:
    Progress& progress_;
    std::size_t total_;
    Stopwatch watch_;
    std::mutex mutex_;
    std::size_t done_ = 0;
    std::size_t run_ = 0;
    Seconds next_record_{2};
};

std::vector<const Solution*> solutions_to_compare(const Domain& domain,
                                                  const std::vector<Solution>& solutions) {
    std::vector<const Solution*> compared;
    for (const Solution& solution : solutions) {
        const bool named = std::ranges::count(domain.solutions, solution.path) > 0;
        if (solution.executable && (domain.solutions.empty() ? solution.is_accepted() : named)) {
            compared.push_back(&solution);
        }
    }
    return compared;
}

// A generator that repeats itself or leaves cases out would prove less than the report says.
void check_coverage(const Domain& domain, const ExhaustiveReport& report, std::size_t distinct_batches,
                    Findings& findings) {
    const auto complain = [&](std::string message) {
        findings.fail(
            {.code = "incomplete-domain",
             .message = std::move(message),
             .hint = "Each case belongs in one batch, and a batch of several prints their number on stderr.",
             .file = domain.generator.source});
    };
    if (distinct_batches < report.batches_checked) {
        complain(fmt::format("only {} of the {} batches differ", distinct_batches, report.batches_checked));
    } else if (domain.cases && report.batches_checked == domain.batches && report.cases != *domain.cases) {
        complain(fmt::format("the batches hold {} cases, and the plan says {}", report.cases, *domain.cases));
    }
}

void run_batches(const ProblemContext& tools, RunCache& run_cache, const BatchRunner& runner,
                 const std::vector<Solution>& solutions, Slice slice, ExhaustiveReport& report,
                 Findings& findings) {
    const Domain& domain = require_domain(tools.problem, slice);
    const auto batch_at = [&](std::size_t index) { return slice.part - 1 + index * slice.parts; };
    std::vector<BatchResult> results((domain.batches - slice.part) / slice.parts + 1);
    TimeEstimate estimate(tools.context.progress, results.size());
    // No batch before a faulty one is left out, so the first fault is the same on every run.
    std::atomic<std::size_t> end = results.size();
    parallel_for(results.size(), tools.jobs(), [&](std::size_t index) {
        if (index < end) {
            const BatchResult& result = results[index] = runner.run(batch_at(index), run_cache);
            if (result.fault || result.disagreeing_input) {
                end = index;
            }
            estimate.count(result.cpu_times.empty());
        }
    });
    std::set<std::string> distinct;
    for (const BatchResult& result : results) {
        if (result.fault) {
            findings.all.push_back(*result.fault);
            return;
        }
        if (result.disagreeing_input) {
            findings.all.push_back(runner.explain_disagreement(batch_at(report.batches_checked),
                                                               *result.disagreeing_input, solutions));
            return;
        }
        ++report.batches_checked;
        report.batches_reused += result.cpu_times.empty() ? 1U : 0U;
        report.cases += result.cases;
        distinct.insert(result.input_digest);
        std::ranges::transform(result.cpu_times, report.cpu_times, report.cpu_times.begin(), std::plus());
    }
    report.agreed = true;
    check_coverage(domain, report, distinct.size(), findings);
}

}  // namespace

const Domain& require_domain(const Problem& problem, Slice slice) {
    if (!problem.generation || !problem.generation->domain) {
        throw InputError(
            {.code = "no-domain",
             .message = "the plan names no generator for the whole domain",
             .hint =
                 "Add \"exhaustive: {generator: 'all.cpp {batch}', batches: N}\", or leave out --exhaustive.",
             .file = plan_file(problem)});
    }
    const Domain& domain = *problem.generation->domain;
    if (slice.part > domain.batches) {
        throw InputError({.code = "usage",
                          .message = fmt::format("slice {} is empty, as the domain has {} batches",
                                                 slice.part, domain.batches),
                          .hint = "Use fewer slices."});
    }
    return domain;
}

ExhaustiveReport check_domain(const ProblemContext& tools, RunCache& run_cache,
                              const std::vector<Solution>& solutions, Slice slice, Findings& findings) {
    const Stopwatch watch;
    const Domain& domain = require_domain(tools.problem, slice);
    const std::vector<const Solution*> compared = solutions_to_compare(domain, solutions);
    ExhaustiveReport report{.cpu_times = std::vector<Seconds>(compared.size()),
                            .batches_total = domain.batches};
    std::ranges::transform(compared, std::back_inserter(report.solutions),
                           [](const Solution* one) { return one->name; });
    const Built generator = try_to_build(tools.context, domain.generator.source, Limits{}, [&] {
        return grading::read_tool(tools.problem, domain.generator.source);
    });
    if (compared.size() < std::max<std::size_t>(2, domain.solutions.size())) {
        findings.fail(
            {.code = "too-few-references",
             .message =
                 "the exhaustive check needs two or more solutions that run, and all that the plan names",
             .hint = "Add an accepted solution by another method, and name each solution once.",
             .file = plan_file(tools.problem)});
    } else if (generator.executable) {
        run_batches(tools, run_cache, BatchRunner(tools, domain, *generator.executable, compared), solutions,
                    slice, report, findings);
    }
    if (generator.build_failure) {
        findings.fail(generator.build_failure->diagnostic);
    }
    report.wall_time = watch.elapsed();
    return report;
}

}  // namespace judge::authoring
