#include "judge/authoring/matrix/matrix.hpp"

#include <fmt/ranges.h>

#include <atomic>
#include <deque>

#include "judge/authoring/matrix/label.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/score/test_scheduler.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/cache/file_facts.hpp"

namespace judge::authoring {

namespace {

// Only such a solution need run on, to show that it is too slow by the whole margin.
bool must_be_too_slow(const Solution& solution) {
    return std::ranges::any_of(solution.expectations, &package::Expectation::bounds_limit_from_above);
}

bool ends_its_group(const Solution& solution, const Cell& cell) {
    const bool short_of_margin =
        cell.verdict == Verdict::time_limit_exceeded && !cell.was_stopped() && must_be_too_slow(solution);
    return (!solution.final_verdicts.empty() || solution.subtask_labels) && !cell.skipped &&
           cell.verdict != Verdict::accepted && !short_of_margin;
}

Cell cell_of(const TestResult& result) {
    return {.verdict = result.verdict,
            .message = result.message,
            .cpu_time = result.cpu_time,
            .wall_time = result.wall_time,
            .memory = result.memory,
            .reported = result.reported};
}

}  // namespace

struct Matrix::RowProgress {
    RowProgress(const TestGroup& rules, const Solution& solution, const std::vector<TestCase>& tests)
        : scheduler(rules, tests.size()), evidence(solution, tests) {}

    grading::TestScheduler scheduler;
    LabelEvidence evidence;  // under the matrix's mutex
};

Matrix::Matrix(const ProblemContext& tools, RunCache& run_cache, const std::vector<Solution>& solutions,
               const std::vector<TestCase>& tests, Depth depth)
    : tools_(tools),
      run_cache_(run_cache),
      solutions_(solutions),
      tests_(tests),
      depth_(depth),
      rules_(grading::rules_for(tools.problem, tests)),
      column_digests_(tests.size()),
      cells_(solutions.size(), std::vector<std::optional<Cell>>(tests.size())) {
    const Problem& problem = tools.problem;
    for (const Solution& solution : solutions) {
        row_digests_.push_back(fmt::format("{} {} {}", solution.executable ? solution.executable->digest : "",
                                           solution.answers ? solution.answers->digest() : "",
                                           must_be_too_slow(solution)));
    }
    const toolchain::RememberingHasher hasher{tools.context.cache};
    parallel_for(tests.size(), tools.jobs(), [&](std::size_t column) {
        const TestCase& test = tests[column];
        column_digests_[column] =
            Digest()
                .add(package::digest_of_input(problem, test, hasher))
                .add(hasher(test.answer))
                .add(tools.checker.digest())
                .add(problem.submit_answer ? test.name : "")
                .add(test.has_own_limits()
                         ? fmt::format("{} {}", problem.limits.time.count() * test.time_share,
                                       test.memory_share)
                         : "")
                .add(fmt::format("{} {} {} {}", test.checker_arguments, problem.limits.memory.count,
                                 problem.limits.output.count, problem.allow_file_writing))
                .hex();
    });
}

std::string Matrix::key_of(CellIndex place, Depth depth) const {
    return Digest().add(row_digests_[place.row]).add(column_digests_[place.column]).hex() +
           (depth == Depth::quick ? " quick" : "");
}

// Packages repeat a test in several groups, and one run serves them all.
Cell Matrix::cached_or_run(CellIndex place, const std::stop_token& stop) {
    const std::string key = key_of(place, Depth::full);
    // A quick check can use the runs of a full one, but not the other way round.
    for (const std::string& usable : {key, key_of(place, depth_)}) {
        if (const std::optional<RunCache::Record> known = run_cache_.find(usable);
            known && cell_from(*known).is_far_from_limit(tools_.problem)) {
            return cell_from(*known);
        }
    }
    std::packaged_task<Cell()> task([&] { return run(place, stop); });
    std::unique_lock lock(mutex_);
    const auto [entry, is_new] = started_.try_emplace({place.row, key}, task.get_future());
    const std::shared_future<Cell> result = entry->second;
    lock.unlock();
    if (is_new) {
        task();
    }
    try {
        Cell cell = result.get();
        cell.copied = !is_new;
        return cell;
    } catch (const Cancelled&) {
        if (stop.stop_requested()) {
            throw;
        }
        return run(place, stop);  // only the other group had no more use for it
    }
}

Cell Matrix::run(CellIndex place, const std::stop_token& stop) const {
    const Problem& problem = tools_.problem;
    const Solution& solution = solutions_[place.row];
    const TestCase& test = tests_[place.column];
    if (!solution.executable) {
        return solution.answers && solution.answers->is_due(test)
                   ? cell_of(solution.answers->check(tools_.checker, test, stop))
                   : Cell{.skipped = true};
    }
    const toolchain::Executable& program = *solution.executable;
    const auto run_once = [&] {
        if (is_quick() && is_meant_to_time_out(solution)) {
            sandbox::RunLimits limits = grading::run_limits_for(problem.limits);
            limits.cpu_time = problem.limits.time;
            return grading::judge_test({.judge = tools_.context,
                                        .problem = problem,
                                        .program = program,
                                        .limits = limits,
                                        .stop = stop},
                                       tools_.checker, test);
        }
        return grading::judge_run(tools_.context, problem, tools_.checker, program, test,
                                  must_be_too_slow(solution) ? slow_run_limit_for(problem) : Seconds{}, stop);
    };
    grading::JudgedRun judged = run_once();
    // Noise only adds time, so one run that just misses the margin does not settle it.
    const double share = judged.result.cpu_time * problem.timing.accepted_to_limit / problem.limits.time;
    if (share > 1 && share < 1.3 && !judged.stopped_for_time &&
        !(is_quick() && is_meant_to_time_out(solution)) && problem.format == PackageFormat::icpc_2025_09) {
        if (grading::JudgedRun again = run_once();
            again.result.cpu_time < judged.result.cpu_time && again.result.verdict == judged.result.verdict) {
            judged = std::move(again);
        }
    }
    Cell cell = cell_of(judged.result);
    cell.feedback = judged.feedback;
    cell.output_digest = is_quick() ? "" : sha256_of_file(MemoryFile(std::move(judged.output)).path());
    cell.stopped_under = judged.stopped_for_time ? time_limits_of(problem) : "";
    return cell;
}

// Repeats each solution's run on the first test however slow, and then its quick runs for as long as they
// cost little together.
void Matrix::look_for_variation(const std::vector<CellIndex>& places) {
    constexpr Seconds quick{0.1};
    constexpr Seconds for_each_solution{0.3};
    std::vector<CellIndex> repeated;
    std::vector<Seconds> spent(solutions_.size());
    for (const CellIndex& place : places) {
        const Cell cell = cells_[place.row][place.column].value_or(Cell());
        const bool finished = cell.verdict == Verdict::accepted || cell.verdict == Verdict::wrong_answer;
        if (finished && tools_.has_plain_runs() &&
            (place.column == 0 || (cell.cpu_time < quick && spent[place.row] < for_each_solution))) {
            spent[place.row] += place.column == 0 ? Seconds{} : cell.cpu_time;
            repeated.push_back(place);
        }
    }
    if (std::ranges::any_of(repeated,
                            [&](CellIndex place) { return may_read_clock(solutions_[place.row].source); })) {
        wait_for_next_second();
    }
    std::atomic<std::size_t> done = 0;
    parallel_for(repeated.size(), tools_.jobs(), [&](std::size_t index) {
        const CellIndex place = repeated[index];
        const std::optional<toolchain::Executable>& program = solutions_[place.row].executable;
        if (std::optional<Cell>& cell = cells_[place.row][place.column]; cell && program) {
            const ProgramOutput again =
                tools_.run(*program, tests_[place.column], grading::run_limits_for(tools_.problem.limits));
            cell->varies = again.cpu_time < tools_.problem.limits.time &&
                           (!again.failure.empty() || sha256(again.output) != cell->output_digest);
        }
        tools_.context.progress.show("Repeating the quick runs", ++done, repeated.size());
    });
}

std::vector<Matrix::CellIndex> Matrix::places_to_fill(const Choice& chosen) const {
    // A column at a time, so that a slow solution's runs are spread out.
    std::vector<CellIndex> places;
    for (std::size_t column = 0; column < tests_.size(); ++column) {
        for (std::size_t row = 0; row < solutions_.size(); ++row) {
            if (!cells_[row][column] && solutions_[row].can_run() &&
                chosen(solutions_[row], tests_[column])) {
                places.push_back({.row = row, .column = column});
            }
        }
    }
    if (is_quick() && !tools_.problem.scoring) {
        put_likely_timeouts_first(places);
    }
    return places;
}

// A solution that is too slow most likely shows it on the largest input. Its other tests come last, by when
// they are seldom needed.
void Matrix::put_likely_timeouts_first(std::vector<CellIndex>& places) const {
    std::vector<std::uintmax_t> sizes(tests_.size());
    std::ranges::transform(tests_, sizes.begin(),
                           [](const TestCase& test) { return fs::file_size(test.input); });
    std::map<std::size_t, std::size_t> largest;  // the column, for each such solution
    for (std::size_t row = 0; row < solutions_.size(); ++row) {
        if (is_meant_to_time_out(solutions_[row])) {
            largest[row] = SIZE_MAX;
        }
    }
    for (const auto [row, column] : places) {
        if (const auto best = largest.find(row);
            best != largest.end() && (best->second == SIZE_MAX || sizes[column] >= sizes[best->second])) {
            best->second = column;
        }
    }
    std::ranges::stable_sort(places, {}, [&](CellIndex place) {
        if (!largest.contains(place.row)) {
            return 1;
        }
        return place.column == largest.at(place.row) ? 0 : 2;
    });
}

void Matrix::fill_cell(CellIndex place, SkipPolicy skip_policy, RowProgress& progress) {
    const auto [row, column] = place;
    const std::optional<std::stop_token> stop = progress.scheduler.start(column);
    if (!stop) {
        return;
    }
    Cell cell;
    try {
        cell = cells_[row][column].emplace(cached_or_run(place, *stop));
    } catch (const Cancelled&) {
        return;
    }
    bool is_shown = false;
    if (is_quick()) {
        const std::scoped_lock lock(mutex_);
        progress.evidence.add(tests_[column], cell);
        is_shown = progress.evidence.is_complete();
    }
    // A score needs all the tests that can count, so there a failure ends only what it would for `grade`.
    const bool has_groups = tools_.problem.scoring.has_value();
    const bool failed = !cell.skipped && cell.verdict != Verdict::accepted;
    const bool ends_group = skip_policy == SkipPolicy::what_cannot_count &&
                            (ends_its_group(solutions_[row], cell) || (is_shown && failed));
    progress.scheduler.finish(column, ends_group || (is_shown && !has_groups));
    if ((skip_policy == SkipPolicy::rest_after_timeout && cell.was_stopped()) ||
        (is_shown && !has_groups && is_meant_to_time_out(solutions_[row]))) {
        progress.scheduler.call_off_all();
    }
}

void Matrix::fill(const Choice& chosen, SkipPolicy skip_policy) {
    std::vector<CellIndex> places = places_to_fill(chosen);
    std::deque<RowProgress> rows;
    for (std::size_t row = 0; row < solutions_.size(); ++row) {
        RowProgress& progress = rows.emplace_back(rules_, solutions_[row], tests_);
        for (std::size_t column = 0; is_quick() && column < tests_.size(); ++column) {
            progress.evidence.add(tests_[column], cells_[row][column].value_or(Cell{.skipped = true}));
        }
        if (progress.evidence.is_complete() && !tools_.problem.scoring) {
            progress.scheduler.call_off_all();
        }
    }
    const std::stop_callback on_stop(tools_.context.stop, [&] {
        for (RowProgress& progress : rows) {
            progress.scheduler.call_off_all();
        }
    });
    std::atomic<std::size_t> done = 0;
    parallel_for(places.size(), tools_.jobs(), [&](std::size_t index) {
        fill_cell(places[index], skip_policy, rows[places[index].row]);
        tools_.context.progress.show("Running the solutions", ++done, places.size());
    });
    if (tools_.context.stop.stop_requested()) {
        throw Cancelled{};
    }
    std::erase_if(places, [&](CellIndex place) {
        const std::optional<Cell>& cell = cells_[place.row][place.column];
        return !cell || cell->reused || cell->copied || cell->skipped;
    });
    is_judged_ = is_judged_ || (skip_policy == SkipPolicy::what_cannot_count && !tests_.empty());
    if (!is_quick()) {
        look_for_variation(places);
    }
    for (const CellIndex& place : places) {
        run_cache_.keep(key_of(place, depth_), to_record(cells_[place.row][place.column].value_or(Cell())));
    }
}

bool Matrix::drop_cells_near_limit() {
    const Problem& problem = tools_.problem;
    started_.clear();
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
