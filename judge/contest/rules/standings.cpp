#include "judge/contest/rules/standings.hpp"

#include <algorithm>
#include <numeric>

namespace judge::contest {
namespace {

// Counts submissions in the order in which they were made.
class Tally {
public:
    explicit Tally(const StandingsInput& input)
        : settings_(input.settings),
          sort_keys_(input.sort_keys),
          standings_{.problems = input.problems,
                     .rows = input.rows,
                     .scored = input.settings.scored,
                     .groups = input.groups,
                     .award_rules = input.settings.awards},
          earliest_candidate_(input.problems.size(), Time::max()) {
        for (Standing& row : standings_.rows) {
            row.cells.resize(input.problems.size());
        }
    }

    void count(const StandingsInput::Attempt& attempt) {
        const Time submitted = attempt.order.first;
        const Millis time = contest_time(settings_, submitted);
        if (time < Millis(0) || time >= settings_.schedule.duration) {
            return;
        }
        Cell& cell = standings_.rows[attempt.row].cells[attempt.column];
        if (cell.solved || attempt.verdict == Verdict::compile_error) {
            return;
        }
        const auto minute = std::chrono::floor<std::chrono::minutes>(time);
        if (!attempt.verdict) {
            ++cell.pending;
        } else {
            ++cell.judged;
            ProblemResult& result =
                results_.try_emplace(&cell, settings_, standings_.problems[attempt.column]).first->second;
            const Judgement judgement{
                .verdict = *attempt.verdict, .score = attempt.score, .group_scores = attempt.group_scores};
            cell.time = result.add(judgement) ? minute : cell.time;
            cell.solved = result.is_solved();
            cell.score = result.score();
            cell.solving_submission = cell.solved ? attempt.order.second : 0;
        }
        // Nobody is first while an earlier submission may still turn out to be right.
        if (Time& earliest = earliest_candidate_[attempt.column]; cell.solved || !attempt.verdict) {
            earliest = std::min(earliest, submitted);
            cell.first_to_solve = cell.solved && submitted == earliest;
        }
    }

    Standings ranked() && {
        std::vector<Standing>& rows = standings_.rows;
        for (Standing& row : rows) {
            add_up(row, settings_);
        }
        const auto merit = [&](const Standing& row) { return merit_of(row, settings_.scored); };
        std::vector<std::size_t> order(rows.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t row) {
            return std::tuple(merit(rows[row]), std::string_view(sort_keys_[row]),
                              std::string_view(rows[row].team_id));
        });
        std::vector<Standing> sorted;
        for (const std::size_t place : order) {
            Standing& row = rows[place];
            row.rank = !sorted.empty() && merit(sorted.back()) == merit(row) ? sorted.back().rank
                                                                             : sorted.size() + 1;
            sorted.push_back(std::move(row));
        }
        rows = std::move(sorted);
        mark_broken_ties();
        return std::move(standings_);
    }

private:
    void mark_broken_ties() {
        const auto totals = [&](const Standing& row) {
            const Merit merit = merit_of(row, settings_.scored);
            return std::pair(std::get<0>(merit), std::get<1>(merit));
        };
        for (auto first = standings_.rows.begin(); first != standings_.rows.end();) {
            const auto end = std::find_if(first, standings_.rows.end(),
                                          [&](const Standing& row) { return totals(row) != totals(*first); });
            const bool is_broken = first->rank != std::prev(end)->rank;
            for (; first != end; ++first) {
                first->is_in_broken_tie = is_broken;
            }
        }
    }

    const Settings& settings_;
    const std::vector<std::string>& sort_keys_;
    Standings standings_;
    std::vector<Time> earliest_candidate_;
    std::unordered_map<const Cell*, ProblemResult> results_;
};

// Returns each team's row.
std::unordered_map<std::string_view, std::size_t> add_rows(const ContestState& state,
                                                           const std::string& group_id,
                                                           StandingsInput& input) {
    std::unordered_map<std::string_view, std::size_t> rows;
    for (const Team& team : state.teams.all()) {
        if (team.is_ranked() && (group_id.empty() || std::ranges::count(team.group_ids, group_id) > 0)) {
            const Organization* organization = state.organizations.find(team.organization_id);
            rows[team.id] = input.rows.size();
            input.sort_keys.push_back(state.sort_key_of(team));
            input.rows.push_back({.team_id = team.id,
                                  .name = team.name,
                                  .organization = organization != nullptr ? organization->name : "",
                                  .group_ids = team.group_ids});
        }
    }
    return rows;
}

}  // namespace

void add_up(Standing& row, const Settings& settings) {
    row.solved = 0;
    row.penalty = {};
    row.score = 0;
    row.last_gain.reset();
    for (const Cell& cell : row.cells) {
        if (cell.solved || cell.score > 0) {
            row.last_gain = std::max(row.last_gain.value_or(cell.time), cell.time);
        }
        row.score = rounded_score(row.score + cell.score);
        row.solved += cell.solved ? 1 : 0;
        row.penalty += cell.solved ? cell.time + (cell.judged - 1) * settings.penalty : Millis(0);
    }
}

Merit merit_of(const Standing& row, bool scored) {
    return scored ? Merit(-row.score, Millis(0), row.last_gain)
                  : Merit(-static_cast<double>(row.solved), row.penalty, row.last_gain);
}

StandingsInput standings_input(const View& view, const StandingsOptions& options) {
    const ContestState& state = view.state;
    StandingsInput input{.settings = state.settings, .problems = view.problems()};
    input.groups.assign(state.groups.all().begin(), state.groups.all().end());
    const std::string& group_id = options.group_id.empty() ? state.settings.main_group_id : options.group_id;
    const auto rows = add_rows(state, options.with_all_teams ? "" : group_id, input);
    std::unordered_map<std::string_view, std::size_t> columns;
    for (const ContestProblem& problem : input.problems) {
        columns.emplace(problem.id, columns.size());
    }
    input.attempts.reserve(state.submissions.all().size());
    for (const Submission& submission : state.submissions.all()) {
        const auto row = rows.find(submission.team_id);
        const auto column = columns.find(submission.problem_id);
        if (row == rows.end() || column == columns.end()) {
            continue;
        }
        StandingsInput::Attempt attempt{
            .row = row->second, .column = column->second, .order = submission.order()};
        const auto other = options.instead.find(submission.id);
        const Judgement* judgement =
            state.judgements.find(other == options.instead.end() ? submission.judgement : other->second);
        if (judgement != nullptr && judgement->verdict != Verdict::judge_error &&
            (view.viewer.is_jury() || !view.is_frozen(submission))) {
            attempt.verdict = judgement->verdict;
            attempt.score = judgement->score;
            if (state.settings.best_per_group) {
                attempt.group_scores = judgement->group_scores;
            }
        }
        input.attempts.push_back(std::move(attempt));
    }
    return input;
}

Standings standings_from(const StandingsInput& input) {
    std::vector<const StandingsInput::Attempt*> in_time;
    in_time.reserve(input.attempts.size());
    for (const StandingsInput::Attempt& attempt : input.attempts) {
        in_time.push_back(&attempt);
    }
    std::ranges::sort(in_time, {}, &StandingsInput::Attempt::order);
    Tally tally(input);
    for (const StandingsInput::Attempt* attempt : in_time) {
        tally.count(*attempt);
    }
    return std::move(tally).ranked();
}

Standings standings_of(const View& view, const StandingsOptions& options) {
    return standings_from(standings_input(view, options));
}

}  // namespace judge::contest
