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
    Number solving_submission = 0;

    bool operator==(const Cell&) const = default;
};

struct Standing {
    std::size_t rank = 0;  // 0 where results are private
    std::string team_id{};
    std::string name{};
    std::string organization{};
    std::vector<std::string> group_ids{};
    int solved = 0;
    Millis penalty{};
    double score = 0;
    std::optional<std::chrono::minutes> last_gain{};
    bool is_in_broken_tie = false;  // only `last_gain` sets it apart from another team
    std::vector<Cell> cells{};

    bool operator==(const Standing&) const = default;
};

// Sets its totals from its cells.
void add_up(Standing& row, const Settings& settings);

// The lesser ranks higher, and equal ones share a rank.
using Merit = std::tuple<double, Millis, std::optional<std::chrono::minutes>>;
Merit merit_of(const Standing& row, bool scored);

struct Standings {
    std::vector<ContestProblem> problems;  // none while they are hidden
    std::vector<Standing> rows;
    bool scored = false;
    std::vector<Group> groups{};
    AwardRules award_rules{};
    bool is_ranked = true;  // not where results are private
};

struct StandingsOptions {
    std::string group_id{};              // empty for the main scoreboard
    std::map<Number, Number> instead{};  // judgements to count in place of these submissions' own
    bool with_all_teams = false;         // whatever their groups
    bool keeps_freeze = false;           // even for the jury
    // For a team that takes part virtually: with its own row, and the others' as they were at its minute.
    bool is_virtual = false;
};

// A copy of all that the standings depend on, so that they can be computed without the contest's lock.
struct StandingsInput {
    struct Attempt {
        std::size_t row = 0;
        std::size_t column = 0;
        std::pair<Time, Number> order{};  // of its submission
        Millis time{};                    // since its team's start
        double factor = 1;
        std::optional<Verdict> verdict{};  // nothing while it is pending, as far as the viewer knows
        std::optional<double> score{};
        std::map<std::string, double> group_scores{};
    };

    Settings settings{};
    std::vector<ContestProblem> problems{};
    std::vector<Standing> rows{};          // with only their ids, names, organizations and groups
    std::vector<std::string> sort_keys{};  // for each row
    std::vector<Attempt> attempts{};
    std::vector<Group> groups{};
    bool is_ranked = true;
};

// A team gets the public's, or only its own row where results are private.
StandingsInput standings_input(const View& view, const StandingsOptions& options = {});
Standings standings_from(const StandingsInput& input);
// Both steps at once, for a state that no other thread waits for.
Standings standings_of(const View& view, const StandingsOptions& options = {});

}  // namespace judge::contest
