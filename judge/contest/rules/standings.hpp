#pragma once

#include "judge/contest/rules/scoring.hpp"
#include "judge/contest/state/view.hpp"

namespace judge::contest {

// One team on one problem.
struct Cell {
    int judged = 0;  // up to the first that solved it, without compile errors
    int pending = 0;
    bool solved = false;
    bool first_to_solve = false;
    double score = 0;
    std::chrono::minutes time{};  // of the solve, or of the last gain in score
};

struct Standing {
    std::size_t rank = 0;
    std::string team_id{};
    std::string name{};
    std::string organization{};
    int solved = 0;
    Millis penalty{};
    double score = 0;
    std::optional<std::chrono::minutes> last_gain{};
    std::vector<Cell> cells{};
};

struct Standings {
    std::vector<ContestProblem> problems;  // none while they are hidden
    std::vector<Standing> rows;
    bool scored = false;
};

struct StandingsOptions {
    std::string group_id{};              // empty for the main scoreboard
    std::map<Number, Number> instead{};  // judgements to count in place of these submissions' own
};

// A copy of all that the standings depend on, so that they can be computed without the contest's lock.
struct StandingsInput {
    struct Attempt {
        std::size_t row = 0;
        std::size_t column = 0;
        std::pair<Time, Number> order{};   // of its submission
        std::optional<Verdict> verdict{};  // nothing while it is pending, as far as the viewer knows
        std::optional<double> score{};
        std::map<std::string, double> group_scores{};
    };

    Settings settings{};
    std::vector<ContestProblem> problems{};
    std::vector<Standing> rows{};          // with only their ids, names and organizations
    std::vector<std::string> sort_keys{};  // for each row
    std::vector<Attempt> attempts{};
};

// A team gets the public's.
StandingsInput standings_input(const View& view, const StandingsOptions& options = {});
Standings standings_from(const StandingsInput& input);
// Both steps at once, for a state that no other thread waits for.
Standings standings_of(const View& view, const StandingsOptions& options = {});

struct Award {
    std::string id;
    std::string citation;
    std::vector<std::string> team_ids{};
};

// The winner, and the first to solve each problem.
std::vector<Award> awards_of(const Standings& standings);

}  // namespace judge::contest
