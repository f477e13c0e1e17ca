#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/authoring/bench.hpp"
#include "judge/authoring/cell.hpp"
#include "judge/authoring/run_memory.hpp"

namespace judge::authoring {

// Solutions × tests. A row stays empty if its solution was not built.
class Matrix {
public:
    using Choice = std::function<bool(const Solution&, const TestCase&)>;
    enum class AfterTimeout { go_on, leave_the_row };

    Matrix(const Bench& bench, RunMemory& memory, const std::vector<Solution>& solutions,
           const std::vector<TestCase>& tests);

    // Runs or recalls the chosen cells that are still empty, under the problem's present time limit.
    void fill(const Choice& chosen, AfterTimeout after_timeout = AfterTimeout::go_on);
    // For a new time limit: empties the cells that it could change, so that they are run again. Returns
    // whether there were any.
    bool drop_doubtful_cells();

    const std::vector<Solution>& solutions() const { return solutions_; }
    const std::vector<TestCase>& tests() const { return tests_; }
    const std::vector<std::optional<Cell>>& row(std::size_t index) const { return cells_[index]; }

private:
    struct Job {
        std::size_t row;
        std::size_t column;
        const toolchain::Executable* program;
    };

    std::string key_of(const Job& job) const;
    std::vector<Job> recall(const Choice& chosen);
    Cell run(const Job& job) const;
    void look_for_variation(const std::vector<Job>& jobs);

    const Bench& bench_;
    RunMemory& memory_;
    const std::vector<Solution>& solutions_;
    const std::vector<TestCase>& tests_;
    std::vector<std::string> column_digests_;
    std::vector<std::vector<std::optional<Cell>>> cells_;
};

}  // namespace judge::authoring
