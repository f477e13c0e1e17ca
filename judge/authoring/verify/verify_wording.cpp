#include <fmt/ranges.h>

#include "judge/authoring/verify/verify_report.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {

std::vector<std::string> timing_lines(const Timing& timing) {
    if (!timing.limit) {
        return {"Time limit: none is stated, and none could be inferred"};
    }
    const Seconds limit = *timing.limit;
    std::vector<std::string> lines{
        fmt::format("Time limit: {} ({})", to_text(limit), timing.inferred ? "inferred" : "stated")};
    const auto describe = [&](const char* role, const TimeBound& run, const char* bound, double share) {
        lines.push_back(fmt::format("{}: {} on {}, {}{:.3f} s, {:.0f} % of the limit (must be {} {:.0f} %)",
                                    role, run.solution, run.test, run.stopped ? "stopped after " : "",
                                    run.time.count(), 100 * (run.time / limit), bound, 100 * share));
    };
    if (timing.lower) {
        describe("slowest in time", *timing.lower, "at most", 1 / timing.rules.accepted_to_limit);
    }
    if (timing.upper) {
        describe("fastest too slow", *timing.upper, "at least", timing.rules.limit_to_too_slow);
    }
    return lines;
}

std::vector<std::string> exhaustive_lines(const ExhaustiveReport& report) {
    const bool whole = report.batches_checked == report.batches_total;
    std::vector<std::string> lines{
        fmt::format("Exhaustive: {} {}{} in {} of {} batches{}, in {:.1f} s",
                    report.agreed ? "the references agree on" : "stopped after", whole ? "all " : "",
                    counted(report.cases, "case"), report.batches_checked, report.batches_total,
                    report.batches_reused > 0 ? fmt::format(" ({} reused)", report.batches_reused) : "",
                    report.wall_time.count())};
    for (std::size_t index = 0; index < report.solutions.size(); ++index) {
        lines.push_back(fmt::format("{}: {:.1f} s of CPU time", report.solutions[index],
                                    report.cpu_times[index].count()));
    }
    return lines;
}

std::vector<std::string> mutation_lines(const MutationReport& report) {
    std::vector<std::string> kinds;
    kinds.reserve(change_kind_names.size());
    for (const std::string_view name : change_kind_names) {
        kinds.push_back(
            fmt::format("{} {}", report.count_compiling(static_cast<ChangeKind>(kinds.size())), name));
    }
    std::vector<std::string> lines{
        fmt::format("Mutants: tried {} of {} in {:.1f} s{}", report.tried.size(), report.possible,
                    report.wall_time.count(),
                    report.tried.size() < report.possible ? "; give more --seconds for the rest" : ""),
        fmt::format("{} compile: {}", report.tried.size() - report.count(MutantStatus::does_not_compile),
                    fmt::join(kinds, ", ")),
        fmt::format("{} killed, {} the same program, {} shown wrong, {} with no counterexample",
                    report.count(MutantStatus::killed), report.count(MutantStatus::same_program),
                    report.count(MutantStatus::wrong), report.count(MutantStatus::survived))};
    if (!report.stress_cases) {
        lines.emplace_back("survivors were not stressed, as plan.yaml has no `stress` generator");
    } else {
        lines.push_back(*report.stress_cases == 0
                            ? "every random input drawn is a test already"
                            : "each survivor met " + counted(*report.stress_cases, "random input"));
    }
    for (const Mutant& mutant : report.tried) {
        if (mutant.status == MutantStatus::survived || mutant.status == MutantStatus::wrong) {
            lines.push_back(fmt::format(
                "{} {}{}:{}:{}: {}", mutant.status == MutantStatus::wrong ? "wrong:   " : "survived:",
                mutant.solution, mutant.file.empty() ? "" : "/" + mutant.file, mutant.change.line,
                mutant.change.column, describe_change(mutant.change)));
        }
    }
    return lines;
}

std::string outcome_line(const Verification& report) {
    std::vector<std::string> counts;
    for (const Severity severity : {Severity::error, Severity::warning}) {
        if (const std::size_t count = report.findings.count(severity); count > 0) {
            counts.push_back(counted(count, word_for(severity)));
        }
    }
    return fmt::format("{}{}{}{}; {} made, {} reused", report.ok ? "passed" : "failed",
                       report.quick ? " the quick check" : "", counts.empty() ? "" : " with ", listed(counts),
                       counted(report.count_runs(false), "run"), report.count_runs(true));
}

std::string short_path(const fs::path& path) {
    std::error_code gone;
    const fs::path here = fs::current_path(gone);
    return !gone && here.has_relative_path() && is_beneath(path, here) ? path.lexically_relative(here) : path;
}

std::string place_text(const Diagnostic& diagnostic) {
    return short_path(diagnostic.file) + (diagnostic.line > 0 ? ":" + std::to_string(diagnostic.line) : "");
}

std::string_view word_for(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

std::string_view word_for(Status status) {
    constexpr std::array words{"as_expected", "unexpected", "skipped"};
    return words.at(static_cast<std::size_t>(status));
}

std::string result_text(const SolutionReport& solution) {
    return fmt::format("{}{}", solution.verdict ? code_of(*solution.verdict) : "skipped",
                       solution.score ? fmt::format(" {:.4g}", *solution.score) : "");
}

char letter_of(Verdict verdict) {
    return verdict == Verdict::accepted ? '.' : code_of(verdict).front();
}

Seconds slowest_time(const SolutionReport& solution) {
    return solution.cells.empty() ? Seconds{}
                                  : std::ranges::max(solution.cells, {}, &Cell::cpu_time).cpu_time;
}

}  // namespace judge::authoring
