#include "judge/authoring/matrix.hpp"

#include <fmt/ranges.h>

#include <atomic>

#include "judge/base/parallel.hpp"
#include "judge/base/sha256.hpp"
#include "judge/grading/execution.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/package/digest.hpp"

namespace judge::authoring {

Matrix::Matrix(const Bench& bench, RunMemory& memory, const std::vector<Solution>& solutions,
               const std::vector<TestCase>& tests)
    : bench_(bench),
      memory_(memory),
      solutions_(solutions),
      tests_(tests),
      cells_(solutions.size(), std::vector<std::optional<Cell>>(tests.size())) {
    const Problem& problem = bench.problem;
    for (const TestCase& test : tests) {
        column_digests_.push_back(
            Digest()
                .add(package::digest_of_input(problem, test))
                .add(sha256_of_file(test.answer))
                .add(bench.checker.digest())
                .add(fmt::format("{} {} {} {}", test.checker_arguments, problem.limits.memory.count,
                                 problem.limits.output.count, problem.allow_file_writing))
                .hex());
    }
}

std::string Matrix::key_of(const Job& job) const {
    return Digest().add(job.program->digest).add(column_digests_[job.column]).hex();
}

// Returns what is left to run, a column at a time, so that a slow solution's runs are spread out.
std::vector<Matrix::Job> Matrix::recall(const Choice& chosen) {
    std::vector<Job> jobs;
    for (std::size_t column = 0; column < tests_.size(); ++column) {
        for (std::size_t row = 0; row < solutions_.size(); ++row) {
            const Solution& solution = solutions_[row];
            if (cells_[row][column] || !solution.executable || !chosen(solution, tests_[column])) {
                continue;
            }
            const Job job{.row = row, .column = column, .program = &*solution.executable};
            const std::optional<RunMemory::Record> known = memory_.find(key_of(job));
            if (known && cell_from(*known).is_far_from_limit(bench_.problem)) {
                cells_[row][column] = cell_from(*known);
            } else {
                jobs.push_back(job);
            }
        }
    }
    return jobs;
}

Cell Matrix::run(const Job& job) const {
    const Problem& problem = bench_.problem;
    const auto run_once = [&] {
        return grading::judge_run(bench_.workshop, problem, bench_.checker, *job.program, tests_[job.column],
                                  patience_for(problem), bench_.workshop.stop);
    };
    grading::JudgedRun judged = run_once();
    // Noise only adds time, so one run that just misses the margin does not settle it.
    const double share = judged.result.cpu_time * problem.timing.accepted_to_limit / problem.limits.time;
    if (share > 1 && share < 1.3 && !judged.stopped_for_time) {
        if (grading::JudgedRun again = run_once();
            again.result.cpu_time < judged.result.cpu_time && again.result.verdict == judged.result.verdict) {
            judged = std::move(again);
        }
    }
    return {.verdict = judged.result.verdict,
            .message = judged.result.message,
            .feedback = judged.feedback,
            .output_digest = sha256_of_file(HeldFile(std::move(judged.output)).path()),
            .cpu_time = judged.result.cpu_time,
            .wall_time = judged.result.wall_time,
            .memory = judged.result.memory,
            .stopped_under = judged.stopped_for_time ? time_limits_of(problem) : ""};
}

// Repeats every quick run, and each solution's run on the first test however slow.
void Matrix::look_for_variation(const std::vector<Job>& jobs) {
    if (std::ranges::any_of(jobs,
                            [&](const Job& job) { return may_read_clock(solutions_[job.row].source); })) {
        wait_for_next_second();
    }
    std::atomic<std::size_t> done = 0;
    parallel_for(jobs.size(), bench_.lanes(), [&](std::size_t index) {
        const Job& job = jobs[index];
        std::optional<Cell>& cell = cells_[job.row][job.column];
        if (!cell) {
            return;
        }
        const bool finished = cell->verdict == Verdict::accepted || cell->verdict == Verdict::wrong_answer;
        if (finished && (job.column == 0 || cell->cpu_time < Seconds(0.1))) {
            const Printed again =
                bench_.run(*job.program, tests_[job.column], grading::run_limits_for(bench_.problem.limits));
            cell->varies = again.cpu_time < bench_.problem.limits.time &&
                           (!again.failure.empty() || sha256(again.output) != cell->output_digest);
        }
        memory_.keep(key_of(job), to_record(*cell));
        bench_.workshop.progress.show("Repeating the quick runs", ++done, jobs.size());
    });
}

void Matrix::fill(const Choice& chosen, AfterTimeout after_timeout) {
    const std::vector<Job> jobs = recall(chosen);
    std::vector<std::atomic<bool>> left(solutions_.size());
    std::atomic<std::size_t> done = 0;
    parallel_for(jobs.size(), bench_.lanes(), [&](std::size_t index) {
        const Job& job = jobs[index];
        if (!left[job.row] && cells_[job.row][job.column].emplace(run(job)).was_stopped() &&
            after_timeout == AfterTimeout::leave_the_row) {
            left[job.row] = true;
        }
        bench_.workshop.progress.show("Running the solutions", ++done, jobs.size());
    });
    look_for_variation(jobs);
}

bool Matrix::drop_doubtful_cells() {
    const Problem& problem = bench_.problem;
    bool dropped = false;
    for (std::vector<std::optional<Cell>>& cells : cells_) {
        for (std::optional<Cell>& cell : cells) {
            if (cell &&
                (cell->reused ? !cell->is_far_from_limit(problem)
                              : cell->was_stopped() || cell->cpu_time > problem.limits.time ||
                                    cell->wall_time > grading::run_limits_for(problem.limits).wall_time)) {
                cell.reset();
                dropped = true;
            }
        }
    }
    return dropped;
}

}  // namespace judge::authoring
