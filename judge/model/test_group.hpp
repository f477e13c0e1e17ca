#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace judge {

constexpr double unbounded_score = std::numeric_limits<double>::infinity();

// How a group's score follows from those of its members. With pass_fail it is the maximum or nothing.
enum class ScoreRule { pass_fail, sum, average, least, most };
// Which verdict a group gets if some of its members fail.
enum class VerdictRule { first_error, worst_error, always_accept };

// A check of the submitted files, which counts as one more test.
struct StaticTest {
    std::string group;  // "secret/easy"
    std::vector<std::string> arguments{};
    std::optional<double> max_score{};  // nothing if it is pass or fail
};

// A part of a scoring problem.
struct TestGroup {
    std::string name{};  // "secret/easy"; empty for the whole problem
    // The members are judged in the order of their tests.
    std::vector<std::size_t> tests{};  // indices into Problem::tests; other groups may have them too
    std::vector<TestGroup> groups{};

    ScoreRule score_rule = ScoreRule::sum;
    VerdictRule verdict_rule = VerdictRule::first_error;
    bool stops_at_failure = false;
    bool accepted_if_any_is = false;
    bool counts = true;  // if not, it is run and shown, but its parent ignores it
    // With these, Problem::grader decides in place of the rules above.
    std::optional<std::vector<std::string>> grader_arguments{};
    // Earlier groups that must pass whole, or this one is not run.
    std::vector<std::string> required{};
    bool partial_score_passes = true;  // for the groups that require this one

    // A score outside these is a judge error.
    double min_score = 0;
    double max_score = unbounded_score;
    // For a test to which the validator gives no score. Without the first, it must give one.
    std::optional<double> accept_score{};
    double reject_score = 0;
    // In place of `accept_score`, one for each of `tests`, if they differ.
    std::vector<double> test_scores{};
    bool rounds_down = false;  // a test's partial score, to whole points
};

}  // namespace judge
