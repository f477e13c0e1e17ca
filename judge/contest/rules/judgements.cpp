#include "judge/contest/rules/judgements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/queue/stored_report.hpp"

namespace judge::contest {
namespace {

Rejudge open_rejudge(const Transaction& transaction, Number id) {
    transaction.require_jury();
    const Rejudge& rejudge = transaction.state.rejudges.at(id);
    if (rejudge.state != RejudgeState::open) {
        throw RequestError(ErrorKind::conflict, fmt::format("rejudge {} is closed", id),
                           "Start another if need be.");
    }
    return rejudge;
}

// A person's later word stands.
bool was_overridden_since(const ContestState& state, const Rejudge& rejudge, Number submission) {
    const Judgement* current = state.current_judgement(state.submissions.at(submission));
    return current != nullptr && !current->overridden_by.empty() && current->ended > rejudge.time;
}

Number judgement_replaced_by(const ContestState& state, const Judgement& later) {
    Number replaced = 0;
    for (const Number id : state.judgements_of(later.submission)) {
        replaced = id < later.id && state.judgements.at(id).applied ? id : replaced;
    }
    return replaced;
}

bool has_only_cleared_flags(const ContestState& state, const Judgement& judgement) {
    const auto is_cleared = [&](const std::string& flag) {
        return std::ranges::any_of(state.judgements_of(judgement.submission), [&](Number id) {
            const Judgement& earlier = state.judgements.at(id);
            return earlier.reviewed && std::ranges::count(earlier.flags, flag) > 0;
        });
    };
    return !judgement.flags.empty() && std::ranges::all_of(judgement.flags, is_cleared);
}

bool is_of_replaced_package(const ContestState& state, const Judgement& judgement) {
    return judgement.revision !=
           state.problems.at(state.submissions.at(judgement.submission).problem_id).revision();
}

std::vector<RejudgePreview::Move> moves_between(const StandingsInput& before, const StandingsInput& after) {
    std::unordered_map<std::string, std::size_t> ranks;
    for (const Standing& row : standings_from(before).rows) {
        ranks[row.team_id] = row.rank;
    }
    std::vector<RejudgePreview::Move> moves;
    for (const Standing& row : standings_from(after).rows) {
        if (ranks[row.team_id] != row.rank) {
            moves.push_back({.team_id = row.team_id,
                             .team_name = row.name,
                             .rank_before = ranks[row.team_id],
                             .rank_after = row.rank});
        }
    }
    return moves;
}

// Their exported scores build on this submission's groups.
void announce_later_judgements(Transaction& transaction, const Submission& submission) {
    for (const Number id : transaction.state.submissions_of(submission.team_id)) {
        const Submission& other = transaction.state.submissions.at(id);
        if (const Judgement* later = transaction.state.current_judgement(other);
            later != nullptr && other.problem_id == submission.problem_id &&
            other.order() > submission.order()) {
            transaction.announce(*later);
        }
    }
}

}  // namespace

Number make_current(Transaction& transaction, Judgement judgement) {
    Submission submission = transaction.state.submissions.at(judgement.submission);
    if (const Judgement* former = transaction.state.current_judgement(submission)) {
        transaction.announce(*former);
    }
    judgement.applied = true;
    submission.judgement = judgement.id = transaction.put(judgement);
    transaction.put(submission);
    transaction.announce(judgement);
    if (transaction.settings().best_per_group) {
        announce_later_judgements(transaction, submission);
    }
    return judgement.id;
}

Number override_verdict(Transaction& transaction, Number submission, Verdict verdict,
                        std::optional<double> score, std::string_view reason) {
    transaction.require_jury();
    transaction.require_unsettled();
    const Submission& overridden = transaction.state.submissions.at(submission);
    const ContestProblem& problem = transaction.state.problems.at(overridden.problem_id);
    const std::string why = checked_text(reason, "the reason", longest_reason);
    const std::optional<double> full = full_score_of(problem);
    if (verdict == Verdict::judge_error) {
        throw RequestError(ErrorKind::invalid, "JE is no verdict that the jury can give",
                           "Choose another, or rejudge.");
    }
    if (!score) {
        score = verdict == Verdict::accepted ? full : 0;
    }
    if (transaction.settings().scored && (!score || *score < 0 || *score > full.value_or(*score))) {
        throw RequestError(ErrorKind::invalid, "the score is missing, or outside what the problem gives",
                           "Give one from 0 to the problem's maximum.");
    }
    const Judgement* former = transaction.state.current_judgement(overridden);
    const Number id = make_current(transaction, {.submission = submission,
                                                 .overridden_by = transaction.viewer.username,
                                                 .verdict = verdict,
                                                 .score = score,
                                                 .revision = problem.revision(),
                                                 .started = transaction.now,
                                                 .ended = transaction.now});
    transaction.attach_report(
        id, queue::stored_text(JudgingReport::without_grading(JudgingReport::Origin::jury, verdict, why)));
    transaction.log(
        "override",
        fmt::format("submission {} from {} to {}{}: {}", submission,
                    former != nullptr ? code_of(former->verdict) : "pending", code_of(verdict),
                    transaction.settings().scored ? fmt::format(" with {}", score.value_or(0)) : "", why));
    return id;
}

bool needs_review(const Judgement& judgement) {
    return !judgement.flags.empty() && !judgement.reviewed;
}

const Judgement* evidence_of(const ContestState& state, const Submission& submission) {
    const Judgement* evidence = nullptr;
    for (const Number id : state.judgements_of(submission.id)) {
        const Judgement& judgement = state.judgements.at(id);
        evidence = judgement.applied && judgement.overridden_by.empty() ? &judgement : evidence;
    }
    return evidence;
}

void mark_reviewed(Transaction& transaction, Number submission) {
    transaction.require_jury();
    const Judgement* current =
        transaction.state.current_judgement(transaction.state.submissions.at(submission));
    if (current != nullptr && needs_review(*current)) {
        Judgement reviewed = *current;
        reviewed.reviewed = true;
        transaction.put(reviewed);
        transaction.log("review", fmt::format("submission {} keeps its verdict", submission));
    }
}

bool SubmissionFilter::matches(const ContestState& state, const Submission& submission) const {
    const auto fits = [](const std::string& wanted, std::string_view value) {
        return wanted.empty() || wanted == value;
    };
    const Judgement* judgement = state.current_judgement(submission);
    return (id == 0 || id == submission.id) && fits(team_id, submission.team_id) &&
           (!among_teams || among_teams->contains(submission.team_id)) &&
           fits(problem_id, submission.problem_id) && fits(language, submission.language) &&
           (fits(verdict, judgement != nullptr ? code_of(judgement->verdict) : "pending") ||
            (verdict == "flagged" && judgement != nullptr && needs_review(*judgement)));
}

Number start_rejudge(Transaction& transaction, const SubmissionFilter& filter, std::string_view reason) {
    transaction.require_jury();
    transaction.require_unsettled();
    const ContestState& state = transaction.state;
    Rejudge rejudge{.reason = checked_text(reason, "the reason", longest_reason),
                    .started_by = transaction.viewer.username,
                    .time = transaction.now};
    std::set<Number> taken;
    for (const Rejudge& other : state.rejudges.all()) {
        if (other.state == RejudgeState::open) {
            taken.insert(other.submissions.begin(), other.submissions.end());
        }
    }
    for (const Submission& submission : state.submissions.all()) {
        const Judgement* judgement = state.current_judgement(submission);
        if (!filter.matches(state, submission)) {
            continue;
        }
        if (judgement == nullptr) {
            rejudge.skipped_unjudged.push_back(submission.id);
        } else if (taken.contains(submission.id)) {
            rejudge.skipped_in_rejudge.push_back(submission.id);
        } else if (!judgement->overridden_by.empty() && filter.id == 0) {
            rejudge.skipped_overridden.push_back(submission.id);
        } else {
            rejudge.submissions.push_back(submission.id);
        }
    }
    if (rejudge.submissions.empty()) {
        throw RequestError(
            ErrorKind::conflict, "no submission is left to rejudge",
            "Check the ids. Those that are unjudged, overridden or in an open rejudge are passed over.");
    }
    const Number id = transaction.put(rejudge);
    // Their times alone tell whether an override came after it.
    transaction.reach(rejudge.time + Millis(1));
    for (const Number submission : rejudge.submissions) {
        transaction.request(Grading{.submission = submission, .rejudge = id});
    }
    transaction.log("start rejudge",
                    fmt::format("rejudge {} of {}: {}", id, counted(rejudge.submissions.size(), "submission"),
                                rejudge.reason));
    return id;
}

RejudgeComparison::RejudgeComparison(const View& view, const Rejudge& rejudge) {
    const ContestState& state = view.state;
    const bool is_open = rejudge.state == RejudgeState::open;
    std::map<Number, Number> instead;
    for (const Number submission : rejudge.submissions) {
        const Judgement* after = state.judgement_in(rejudge.id, submission);
        preview_.judged += after != nullptr ? 1 : 0;
        if (after != nullptr && is_open && is_of_replaced_package(state, *after)) {
            preview_.is_outdated = true;
        }
        if ((after == nullptr || !after->applied) && was_overridden_since(state, rejudge, submission)) {
            preview_.kept_overrides.push_back(submission);
            continue;
        }
        if (after == nullptr) {
            continue;
        }
        const Judgement& before = state.judgements.at(judgement_replaced_by(state, *after));
        instead[submission] = after->id;
        const bool differs = before.verdict != after->verdict || before.score != after->score;
        (differs ? preview_.differences : preview_.unchanged)
            .push_back({.submission = submission, .before = before.id, .after = after->id});
    }
    if (is_open && !instead.empty()) {
        standings_.emplace(standings_input(view), standings_input(view, {.instead = std::move(instead)}));
    }
}

RejudgePreview RejudgeComparison::preview() const {
    RejudgePreview whole = preview_;
    if (standings_) {
        whole.moves = moves_between(standings_->first, standings_->second);
    }
    return whole;
}

RejudgePreview preview_of(const View& view, const Rejudge& rejudge) {
    return RejudgeComparison(view, rejudge).preview();
}

void apply_rejudge(Transaction& transaction, Number id) {
    Rejudge rejudge = open_rejudge(transaction, id);
    const ContestState& state = transaction.state;
    for (const Number submission : rejudge.submissions) {
        const Judgement* judgement = state.judgement_in(id, submission);
        if (judgement == nullptr) {
            throw RequestError(ErrorKind::conflict, fmt::format("rejudge {} is not done", id),
                               "Wait for the queue.");
        }
        if (is_of_replaced_package(state, *judgement)) {
            throw RequestError(ErrorKind::conflict, "a problem was replaced during this rejudge",
                               "Cancel it, and start another.");
        }
        if (!was_overridden_since(state, rejudge, submission)) {
            Judgement applied = *judgement;
            applied.reviewed = has_only_cleared_flags(state, applied);
            make_current(transaction, std::move(applied));
        }
    }
    transaction.log(
        "apply rejudge",
        fmt::format("rejudge {}: {} changed", id,
                    counted(RejudgeComparison(transaction, rejudge).differences().size(), "verdict")));
    rejudge.state = RejudgeState::applied;
    transaction.put(std::move(rejudge));
}

void cancel_rejudge(Transaction& transaction, Number id) {
    Rejudge rejudge = open_rejudge(transaction, id);
    rejudge.state = RejudgeState::cancelled;
    transaction.put(std::move(rejudge));
    transaction.log("cancel rejudge", fmt::format("rejudge {}", id));
}

}  // namespace judge::contest
