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
                     .award_rules = input.settings.awards,
                     .is_ranked = input.is_ranked},
          earliest_candidate_(input.problems.size(), Millis::max()) {
        for (Standing& row : standings_.rows) {
            row.cells.resize(input.problems.size());
        }
    }

    void count(const StandingsInput::Attempt& attempt) {
        Cell& cell = standings_.rows[attempt.row].cells[attempt.column];
        if (cell.solved || attempt.verdict == Verdict::compile_error) {
            return;
        }
        const auto minute = std::chrono::floor<std::chrono::minutes>(attempt.time);
        if (!attempt.verdict) {
            ++cell.pending;
        } else {
            ++cell.judged;
            ProblemResult& result =
                results_.try_emplace(&cell, settings_, standings_.problems[attempt.column]).first->second;
            const Judgement judgement{
                .verdict = *attempt.verdict, .score = attempt.score, .group_scores = attempt.group_scores};
            cell.time = result.add(judgement, attempt.factor) ? minute : cell.time;
            cell.solved = result.is_solved();
            cell.score = result.score();
            cell.solving_submission = cell.solved ? attempt.order.second : 0;
        }
        // Nobody is first while an earlier submission may still turn out to be right.
        if (Millis& earliest = earliest_candidate_[attempt.column]; cell.solved || !attempt.verdict) {
            earliest = std::min(earliest, attempt.time);
            cell.first_to_solve = standings_.is_ranked && cell.solved && attempt.time == earliest;
        }
    }

    Standings ranked() && {
        std::vector<Standing>& rows = standings_.rows;
        for (Standing& row : rows) {
            add_up(row, settings_);
        }
        if (!standings_.is_ranked) {
            return std::move(standings_);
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
    std::vector<Millis> earliest_candidate_;
    std::unordered_map<const Cell*, ProblemResult> results_;
};

// Copies what one viewer may know of the teams and their submissions.
class InputGatherer {
public:
    InputGatherer(const View& view, const StandingsOptions& options)
        : view_(view),
          state_(view.state),
          options_(options),
          virtual_window_(options.is_virtual ? view.own_clock().virtual_window() : std::nullopt),
          input_{.settings = state_.settings, .problems = view.problems(), .is_ranked = view.sees_others()} {
        input_.groups.assign(state_.groups.all().begin(), state_.groups.all().end());
        for (const ContestProblem& problem : input_.problems) {
            columns_.emplace(problem.id, columns_.size());
        }
    }

    StandingsInput gather() && {
        if (view_.sees_others()) {
            add_listed_teams();
            input_.attempts.reserve(state_.submissions.all().size());
            for (const Submission& submission : state_.submissions.all()) {
                add_attempt(submission);
            }
        } else if (const Team* own = state_.teams.find(view_.viewer.team_id)) {
            add_row(*own);
            for (const Number id : state_.submissions_of(own->id)) {
                add_attempt(state_.submissions.at(id));
            }
        }
        return std::move(input_);
    }

private:
    bool is_virtual(const std::string& team_id) const {
        return virtual_window_ && view_.viewer.is_team(team_id);
    }

    void add_listed_teams() {
        const std::string& group_id =
            options_.group_id.empty() ? state_.settings.main_group_id : options_.group_id;
        for (const Team& team : state_.teams.all()) {
            const bool is_in_group = options_.with_all_teams || group_id.empty() ||
                                     std::ranges::count(team.group_ids, group_id) > 0;
            if (is_virtual(team.id) || (team.is_ranked() && is_in_group)) {
                add_row(team);
            }
        }
    }

    void add_row(const Team& team) {
        const Organization* organization = state_.organizations.find(team.organization_id);
        rows_[team.id] = input_.rows.size();
        clocks_.emplace_back(state_, team.id);
        input_.sort_keys.push_back(state_.sort_key_of(team));
        input_.rows.push_back({.team_id = team.id,
                               .name = team.name + (is_virtual(team.id) ? " (virtual)" : ""),
                               .organization = organization != nullptr ? organization->name : "",
                               .group_ids = team.group_ids});
    }

    bool counts(const Submission& submission, const TeamClock& clock) const {
        if (is_virtual(submission.team_id)) {
            return submission.kind == ParticipationKind::virtual_contest;
        }
        const bool is_yet_to_come = virtual_window_ && virtual_window_->contains(view_.now) &&
                                    clock.contest_time_of(submission) > view_.now - virtual_window_->start;
        return submission.is_official() && clock.covers(submission) && !is_yet_to_come;
    }

    bool is_verdict_hidden(const Submission& submission) const {
        if (virtual_window_ && virtual_window_->contains(view_.now)) {
            return is_behind_freeze(state_.settings, {}, submission);
        }
        // Nobody else sees a private row, so there is nothing for the freeze to keep from them.
        return (options_.keeps_freeze || !view_.viewer.is_jury()) && view_.sees_others() &&
               view_.is_frozen(submission);
    }

    void add_attempt(const Submission& submission) {
        const auto row = rows_.find(submission.team_id);
        const auto column = columns_.find(submission.problem_id);
        if (row == rows_.end() || column == columns_.end() || !counts(submission, clocks_[row->second])) {
            return;
        }
        const TeamClock& clock = clocks_[row->second];
        StandingsInput::Attempt attempt{.row = row->second,
                                        .column = column->second,
                                        .order = submission.order(),
                                        .time = clock.contest_time_of(submission),
                                        .factor = clock.factor_of(submission)};
        const auto other = options_.instead.find(submission.id);
        const Judgement* judgement =
            state_.judgements.find(other == options_.instead.end() ? submission.judgement : other->second);
        if (judgement != nullptr && judgement->verdict != Verdict::judge_error &&
            !is_verdict_hidden(submission)) {
            attempt.verdict = judgement->verdict;
            attempt.score = judgement->score;
            if (state_.settings.best_per_group) {
                attempt.group_scores = judgement->group_scores;
            }
        }
        input_.attempts.push_back(std::move(attempt));
    }

    const View& view_;
    const ContestState& state_;
    const StandingsOptions& options_;
    std::optional<Window> virtual_window_;
    StandingsInput input_;
    std::unordered_map<std::string_view, std::size_t> rows_;
    std::unordered_map<std::string_view, std::size_t> columns_;
    std::vector<TeamClock> clocks_;  // for each row
};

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
    return InputGatherer(view, options).gather();
}

Standings standings_from(const StandingsInput& input) {
    std::vector<const StandingsInput::Attempt*> in_time;
    in_time.reserve(input.attempts.size());
    for (const StandingsInput::Attempt& attempt : input.attempts) {
        in_time.push_back(&attempt);
    }
    std::ranges::sort(in_time, {},
                      [](const StandingsInput::Attempt* it) { return std::pair(it->time, it->order); });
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
