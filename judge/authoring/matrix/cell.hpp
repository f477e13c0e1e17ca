#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/grade_report.hpp"
#include "judge/model/verdict.hpp"

namespace judge::authoring {

// One solution on one test.
struct Cell {
    Verdict verdict = Verdict::judge_error;
    std::string message{};
    std::string feedback{};  // all that the checker said
    std::string output_digest{};
    Seconds cpu_time{};
    Seconds wall_time{};
    Bytes memory{};
    std::string stopped_under{};  // if it was stopped for time, the limits then in force
    bool varies = false;          // a second run printed something else
    bool reused = false;
    bool copied = false;   // from an equal test in another group
    bool skipped = false;  // not run, as it could not change the result
    ReportedScore reported{};

    bool was_stopped() const { return !stopped_under.empty(); }
    // Whether timing noise could change neither its verdict nor the margins, under this problem's limit.
    bool is_far_from_limit(const Problem& problem) const;
};

// How long a solution may run, so as to show that it is too slow by the whole margin.
Seconds slow_run_limit_for(const Problem& problem);
// For Cell::stopped_under.
std::string time_limits_of(const Problem& problem);

std::vector<std::string> to_record(const Cell& cell);
Cell cell_from(const std::vector<std::string>& record);

}  // namespace judge::authoring
