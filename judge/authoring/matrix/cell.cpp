#include "judge/authoring/matrix/cell.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/grading/check/validator_protocol.hpp"

namespace judge::authoring {
namespace {

std::string number_field(std::optional<double> number) {
    return number ? fmt::format("{}", *number) : "";
}

}  // namespace

bool Cell::is_far_from_limit(const Problem& problem) const {
    if (was_stopped()) {
        return stopped_under == time_limits_of(problem);
    }
    const Limits& limits = problem.limits;
    const bool near_memory_limit = memory.count > limits.memory.count / 10 * 9;
    return verdict != Verdict::judge_error && verdict != Verdict::time_limit_exceeded &&
           cpu_time * std::max(2.0, 1.25 * problem.timing.accepted_to_limit) <= limits.time &&
           wall_time <= limits.time + Seconds(0.5) &&
           (verdict == Verdict::memory_limit_exceeded || !near_memory_limit);
}

Seconds slow_run_limit_for(const Problem& problem) {
    return problem.limits.time * problem.timing.limit_to_too_slow;
}

std::string time_limits_of(const Problem& problem) {
    return fmt::format("{} {}", problem.limits.time.count(), slow_run_limit_for(problem).count());
}

std::vector<std::string> to_record(const Cell& cell) {
    return {std::to_string(static_cast<int>(cell.verdict)),
            cell.message,
            cell.feedback,
            cell.output_digest,
            std::to_string(cell.cpu_time.count()),
            std::to_string(cell.wall_time.count()),
            std::to_string(cell.memory.count),
            cell.stopped_under,
            cell.varies ? "varies" : "",
            number_field(cell.reported.points),
            number_field(cell.reported.multiplier)};
}

Cell cell_from(const std::vector<std::string>& record) {
    return {.verdict = static_cast<Verdict>(std::stoi(record.at(0))),
            .message = record.at(1),
            .feedback = record.at(2),
            .output_digest = record.at(3),
            .cpu_time = Seconds(std::stod(record.at(4))),
            .wall_time = Seconds(std::stod(record.at(5))),
            .memory = {std::stoull(record.at(6))},
            .stopped_under = record.at(7),
            .varies = !record.at(8).empty(),
            .reused = true,
            .reported = {.points = grading::parse_score(record.at(9)),
                         .multiplier = grading::parse_score(record.at(10))}};
}

}  // namespace judge::authoring
