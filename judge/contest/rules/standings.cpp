#include "judge/contest/rules/standings.hpp"

#include <algorithm>
#include <numeric>

namespace judge::contest {
namespace {

// Counts submissions in the order in which they were made.
class Tally {
public:
    Tally(const View& view, const std::string& group_id) : view_(view), settings_(view.state.settings) {
        standings_.scored = settings_.scored;
        standings_.problems = view.problems();
        for (const ContestProblem& problem : standings_.problems) {
            columns_.emplace(problem.id, columns_.size());
        }
        earliest_hope_.resize(columns_.size(), Time::max());
        for (const Team& team : view.state.teams.all()) {
            if (team.is_ranked() && (group_id.empty() || std::ranges::count(team.group_ids, group_id) > 0)) {
                add_row(team);
            }
        }
    }

    // `judgement` is null while it is pending.
    void count(const Submission& submission, const Judgement* judgement) {
        const auto row = rows_.find(submission.team_id);
        const auto column = columns_.find(submission.problem_id);
        const Millis time = contest_time(settings_, submission.time);
        if (row == rows_.end() || column == columns_.end() || time < Millis(0) ||
            time >= settings_.schedule.duration) {
            return;
        }
        Cell& cell = standings_.rows[row->second].cells[column->second];
        if (cell.solved || (judgement != nullptr && judgement->verdict == Verdict::compile_error)) {
            return;
        }
        const auto minute = std::chrono::floor<std::chrono::minutes>(time);
        if (judgement == nullptr) {
            ++cell.pending;
        } else {
            ++cell.judged;
            ProblemResult& result =
                results_.try_emplace(&cell, settings_, standings_.problems[column->second]).first->second;
            cell.time = result.add(*judgement) ? minute : cell.time;
            cell.solved = result.is_solved();
            cell.score = result.score();
        }
        // Nobody is first while an earlier submission may still turn out to be right.
        if (Time& earliest = earliest_hope_[column->second]; cell.solved || judgement == nullptr) {
            earliest = std::min(earliest, submission.time);
            cell.first_to_solve = cell.solved && submission.time == earliest;
        }
    }

    Standings ranked() && {
        std::vector<Standing>& rows = standings_.rows;
        for (Standing& row : rows) {
            add_up(row);
        }
        const auto merit = [&](const Standing& row) {
            return settings_.scored
                       ? std::tuple(-row.score, Millis(0), row.last_gain)
                       : std::tuple(-static_cast<double>(row.solved), row.penalty, row.last_gain);
        };
        std::vector<std::size_t> order(rows.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](std::size_t row) {
            return std::tuple(merit(rows[row]), sort_keys_[row], std::string_view(rows[row].team_id));
        });
        std::vector<Standing> sorted;
        for (const std::size_t place : order) {
            Standing& row = rows[place];
            row.rank = !sorted.empty() && merit(sorted.back()) == merit(row) ? sorted.back().rank
                                                                             : sorted.size() + 1;
            sorted.push_back(std::move(row));
        }
        rows = std::move(sorted);
        return std::move(standings_);
    }

private:
    void add_row(const Team& team) {
        const Organization* organization = view_.state.organizations.find(team.organization_id);
        rows_[team.id] = standings_.rows.size();
        sort_keys_.emplace_back(view_.state.sort_key_of(team));
        standings_.rows.push_back({.team_id = team.id,
                                   .name = team.name,
                                   .organization = organization != nullptr ? organization->name : "",
                                   .cells = std::vector<Cell>(columns_.size())});
    }

    void add_up(Standing& row) const {
        for (const Cell& cell : row.cells) {
            if (cell.solved || cell.score > 0) {
                row.last_gain = std::max(row.last_gain.value_or(cell.time), cell.time);
            }
            row.score = rounded_score(row.score + cell.score);
            row.solved += cell.solved ? 1 : 0;
            row.penalty += cell.solved ? cell.time + (cell.judged - 1) * settings_.penalty : Millis(0);
        }
    }

    const View& view_;
    const Settings& settings_;
    Standings standings_;
    std::unordered_map<std::string_view, std::size_t> rows_;
    std::unordered_map<std::string_view, std::size_t> columns_;
    std::vector<std::string_view> sort_keys_;
    std::vector<Time> earliest_hope_;
    std::unordered_map<const Cell*, ProblemResult> results_;
};

}  // namespace

Standings standings_of(const View& view, const StandingsOptions& options) {
    std::vector<const Submission*> in_time;
    for (const Submission& submission : view.state.submissions.all()) {
        in_time.push_back(&submission);
    }
    std::ranges::sort(in_time, {}, &Submission::order);
    Tally tally(view, options.group_id.empty() ? view.state.settings.main_group_id : options.group_id);
    for (const Submission* submission : in_time) {
        const auto other = options.instead.find(submission->id);
        const Judgement* judgement = view.state.judgements.find(
            other == options.instead.end() ? submission->judgement : other->second);
        const bool is_known = judgement != nullptr && judgement->verdict != Verdict::judge_error &&
                              (view.viewer.is_jury() || !view.is_frozen(*submission));
        tally.count(*submission, is_known ? judgement : nullptr);
    }
    return std::move(tally).ranked();
}

std::vector<Award> awards_of(const Standings& standings) {
    std::vector<Award> awards{{.id = "winner", .citation = "Winner"}};
    for (const ContestProblem& problem : standings.problems) {
        awards.push_back(
            {.id = "first-to-solve-" + problem.id, .citation = "First to solve problem " + problem.label});
    }
    for (const Standing& row : standings.rows) {
        if (row.rank == 1 && row.last_gain) {
            awards.front().team_ids.push_back(row.team_id);
        }
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (row.cells[column].first_to_solve) {
                awards[column + 1].team_ids.push_back(row.team_id);
            }
        }
    }
    return awards;
}

}  // namespace judge::contest
