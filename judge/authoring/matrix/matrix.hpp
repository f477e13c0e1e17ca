#pragma once

#include <functional>
#include <future>
#include <optional>
#include <vector>

#include "judge/authoring/matrix/cell.hpp"
#include "judge/authoring/matrix/run_cache.hpp"
#include "judge/authoring/problem_context.hpp"

namespace judge::authoring {

// Solutions × tests. A row stays empty if its solution was not built.
class Matrix {
public:
    using Choice = std::function<bool(const Solution&, const TestCase&)>;
    enum class SkipPolicy {
        nothing,
        rest_after_timeout,
        // For a solution that is labelled by its final verdict: the tests that could not change that.
        what_cannot_count
    };
    // A quick one stops a solution once its label is shown, stops a slow run at the time limit, and repeats
    // no run to see whether its output varies.
    enum class Depth { full, quick };

    Matrix(const ProblemContext& tools, RunCache& run_cache, const std::vector<Solution>& solutions,
           const std::vector<TestCase>& tests, Depth depth = Depth::full);

    // Runs, or takes from the cache, the chosen cells that are still empty, under the problem's present time
    // limit.
    void fill(const Choice& chosen, SkipPolicy skip_policy);
    // For a new time limit: empties the cells that it could change, so that they are run again. Returns
    // whether there were any.
    bool drop_cells_near_limit();

    const std::vector<Solution>& solutions() const { return solutions_; }
    const std::vector<TestCase>& tests() const { return tests_; }
    // Whether every solution that can run has been, as far as it needs to.
    bool is_judged() const { return is_judged_; }
    bool is_quick() const { return depth_ == Depth::quick; }
    const TestGroup& rules() const { return rules_; }
    const std::vector<std::optional<Cell>>& row(std::size_t index) const { return cells_[index]; }

private:
    struct CellIndex {
        std::size_t row;
        std::size_t column;
    };

    struct RowProgress;

    std::string key_of(CellIndex place, Depth depth) const;
    std::vector<CellIndex> places_to_fill(const Choice& chosen) const;
    void put_likely_timeouts_first(std::vector<CellIndex>& places) const;
    void fill_cell(CellIndex place, SkipPolicy skip_policy, RowProgress& progress);
    Cell cached_or_run(CellIndex place, const std::stop_token& stop);
    Cell run(CellIndex place, const std::stop_token& stop) const;
    void look_for_variation(const std::vector<CellIndex>& places);

    const ProblemContext& tools_;
    RunCache& run_cache_;
    const std::vector<Solution>& solutions_;
    const std::vector<TestCase>& tests_;
    Depth depth_;
    TestGroup rules_;
    std::vector<std::string> row_digests_;
    std::vector<std::string> column_digests_;
    std::vector<std::vector<std::optional<Cell>>> cells_;
    bool is_judged_ = false;
    std::mutex mutex_;
    std::map<std::pair<std::size_t, std::string>, std::shared_future<Cell>>
        started_;  // under the present limit
};

}  // namespace judge::authoring
