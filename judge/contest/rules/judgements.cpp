#include "judge/contest/rules/judgements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/json.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/standings.hpp"

namespace judge::contest {
namespace {

Rejudge open_rejudge(const Edit& edit, Number id) {
    edit.require_jury();
    const Rejudge& rejudge = edit.ledger.rejudges.at(id);
    if (rejudge.state != RejudgeState::open) {
        throw Refusal(Ground::conflict, fmt::format("rejudge {} is closed", id), "Start another if need be.");
    }
    return rejudge;
}

// A person's later word stands.
bool was_overridden_since(const Ledger& ledger, const Rejudge& rejudge, Number submission) {
    const Ruling* current = ledger.current_ruling(ledger.submissions.at(submission));
    return current != nullptr && !current->overridden_by.empty() && current->ended > rejudge.time;
}

Number ruling_replaced_by(const Ledger& ledger, const Ruling& later) {
    Number replaced = 0;
    for (const Number id : ledger.rulings_of(later.submission)) {
        replaced = id < later.id && ledger.rulings.at(id).applied ? id : replaced;
    }
    return replaced;
}

std::vector<RejudgePreview::Move> moves_with(const View& view, std::map<Number, Number> instead) {
    std::unordered_map<std::string, std::size_t> ranks;
    for (const Standing& row : standings_of(view).rows) {
        ranks[row.team_id] = row.rank;
    }
    std::vector<RejudgePreview::Move> moves;
    for (const Standing& row : standings_of(view, {.instead = std::move(instead)}).rows) {
        if (ranks[row.team_id] != row.rank) {
            moves.push_back(
                {.team_id = row.team_id, .rank_before = ranks[row.team_id], .rank_after = row.rank});
        }
    }
    return moves;
}

// Their exported scores build on this submission's groups.
void announce_later_rulings(Edit& edit, const Submission& submission) {
    for (const Number id : edit.ledger.submissions_of(submission.team_id)) {
        const Submission& other = edit.ledger.submissions.at(id);
        if (const Ruling* later = edit.ledger.current_ruling(other);
            later != nullptr && other.problem_id == submission.problem_id &&
            other.order() > submission.order()) {
            edit.announce(*later);
        }
    }
}

}  // namespace

Number make_current(Edit& edit, Ruling ruling) {
    Submission submission = edit.ledger.submissions.at(ruling.submission);
    if (const Ruling* former = edit.ledger.current_ruling(submission)) {
        edit.announce(*former);
    }
    ruling.applied = true;
    submission.ruling = ruling.id = edit.put(ruling);
    edit.put(submission);
    edit.announce(ruling);
    if (edit.settings().best_per_group) {
        announce_later_rulings(edit, submission);
    }
    return ruling.id;
}

Number override_verdict(Edit& edit, Number submission, Verdict verdict, std::optional<double> score,
                        std::string_view reason) {
    edit.require_jury();
    edit.require_unsettled();
    const Submission& overridden = edit.ledger.submissions.at(submission);
    const ContestProblem& problem = edit.ledger.problems.at(overridden.problem_id);
    const std::string why = checked_text(reason, "the reason", longest_reason);
    const std::optional<double> full = full_score_of(problem);
    if (verdict == Verdict::judge_error) {
        throw Refusal(Ground::invalid, "JE is no verdict that the jury can give",
                      "Choose another, or rejudge.");
    }
    if (!score) {
        score = verdict == Verdict::accepted ? full : 0;
    }
    if (edit.settings().scored && (!score || *score < 0 || *score > full.value_or(*score))) {
        throw Refusal(Ground::invalid, "the score is missing, or outside what the problem gives",
                      "Give one from 0 to the problem's maximum.");
    }
    const Ruling* former = edit.ledger.current_ruling(overridden);
    const Number id = make_current(edit, {.submission = submission,
                                          .overridden_by = edit.viewer.username,
                                          .verdict = verdict,
                                          .score = score,
                                          .edition = problem.edition(),
                                          .started = edit.now,
                                          .ended = edit.now});
    edit.attach_report(id, json_text({{"verdict", code_of(verdict)}, {"message", why}}));
    edit.log("override",
             fmt::format("submission {} from {} to {}{}: {}", submission,
                         former != nullptr ? code_of(former->verdict) : "pending", code_of(verdict),
                         edit.settings().scored ? fmt::format(" with {}", score.value_or(0)) : "", why));
    return id;
}

bool needs_review(const Ruling& ruling) {
    return !ruling.flags.empty() && !ruling.reviewed;
}

void mark_reviewed(Edit& edit, Number submission) {
    edit.require_jury();
    const Ruling* current = edit.ledger.current_ruling(edit.ledger.submissions.at(submission));
    if (current != nullptr && needs_review(*current)) {
        Ruling reviewed = *current;
        reviewed.reviewed = true;
        edit.put(reviewed);
        edit.log("review", fmt::format("submission {} keeps its verdict", submission));
    }
}

bool SubmissionFilter::matches(const Ledger& ledger, const Submission& submission) const {
    const auto fits = [](const std::string& wanted, std::string_view value) {
        return wanted.empty() || wanted == value;
    };
    const Ruling* ruling = ledger.current_ruling(submission);
    return (id == 0 || id == submission.id) && fits(team_id, submission.team_id) &&
           fits(problem_id, submission.problem_id) && fits(language, submission.language) &&
           (fits(verdict, ruling != nullptr ? code_of(ruling->verdict) : "pending") ||
            (verdict == "flagged" && ruling != nullptr && needs_review(*ruling)));
}

Number start_rejudge(Edit& edit, const SubmissionFilter& filter, std::string_view reason) {
    edit.require_jury();
    edit.require_unsettled();
    const Ledger& ledger = edit.ledger;
    Rejudge rejudge{.reason = checked_text(reason, "the reason", longest_reason),
                    .started_by = edit.viewer.username,
                    .time = edit.now};
    std::set<Number> taken;
    for (const Rejudge& other : ledger.rejudges.all()) {
        if (other.state == RejudgeState::open) {
            taken.insert(other.submissions.begin(), other.submissions.end());
        }
    }
    for (const Submission& submission : ledger.submissions.all()) {
        const Ruling* ruling = ledger.current_ruling(submission);
        if (ruling != nullptr && filter.matches(ledger, submission) && !taken.contains(submission.id) &&
            (ruling->overridden_by.empty() || filter.id != 0)) {
            rejudge.submissions.push_back(submission.id);
        }
    }
    if (rejudge.submissions.empty()) {
        throw Refusal(
            Ground::conflict, "no submission is left to rejudge",
            "Check the ids. Those that are unjudged, overridden or in an open rejudge are passed over.");
    }
    const Number id = edit.put(rejudge);
    for (const Number submission : rejudge.submissions) {
        edit.queue(job_for(ledger.submissions.at(submission), id));
    }
    edit.log("start rejudge", fmt::format("rejudge {} of {}: {}", id,
                                          counted(rejudge.submissions.size(), "submission"), rejudge.reason));
    return id;
}

RejudgePreview preview_of(const View& view, const Rejudge& rejudge) {
    const Ledger& ledger = view.ledger;
    const bool is_open = rejudge.state == RejudgeState::open;
    RejudgePreview preview;
    std::map<Number, Number> instead;
    for (const Number submission : rejudge.submissions) {
        const Ruling* after = ledger.ruling_in(rejudge.id, submission);
        preview.judged += after != nullptr ? 1 : 0;
        if (after == nullptr || (!after->applied && was_overridden_since(ledger, rejudge, submission))) {
            continue;
        }
        const Ruling& before = ledger.rulings.at(ruling_replaced_by(ledger, *after));
        instead[submission] = after->id;
        if (before.verdict != after->verdict || before.score != after->score) {
            preview.differences.push_back(
                {.submission = submission, .before = before.id, .after = after->id});
        }
    }
    if (is_open && !instead.empty()) {
        preview.moves = moves_with(view, std::move(instead));
    }
    return preview;
}

void apply_rejudge(Edit& edit, Number id) {
    Rejudge rejudge = open_rejudge(edit, id);
    const Ledger& ledger = edit.ledger;
    for (const Number submission : rejudge.submissions) {
        const Ruling* ruling = ledger.ruling_in(id, submission);
        if (ruling == nullptr) {
            throw Refusal(Ground::conflict, fmt::format("rejudge {} is not done", id), "Wait for the queue.");
        }
        if (ruling->edition != ledger.problems.at(ledger.submissions.at(submission).problem_id).edition()) {
            throw Refusal(Ground::conflict, "a problem was replaced during this rejudge",
                          "Cancel it, and start another.");
        }
        if (!was_overridden_since(ledger, rejudge, submission)) {
            make_current(edit, *ruling);
        }
    }
    edit.log("apply rejudge", fmt::format("rejudge {}: {} changed", id,
                                          counted(preview_of(edit, rejudge).differences.size(), "verdict")));
    rejudge.state = RejudgeState::applied;
    edit.put(std::move(rejudge));
}

void cancel_rejudge(Edit& edit, Number id) {
    Rejudge rejudge = open_rejudge(edit, id);
    rejudge.state = RejudgeState::cancelled;
    edit.put(std::move(rejudge));
    edit.log("cancel rejudge", fmt::format("rejudge {}", id));
}

}  // namespace judge::contest
