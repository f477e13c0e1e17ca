#include "judge/contest/rules/submitting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judging.hpp"

namespace judge::contest {
namespace {

const Team& sender_of(const View& view, const std::string& named) {
    if (view.viewer.role == Role::team && (named.empty() || named == view.viewer.team_id)) {
        return view.ledger.teams.at(view.viewer.team_id);
    }
    if (view.viewer.role != Role::admin) {
        throw Refusal(Ground::forbidden, "only a team, or an admin for it, may do this",
                      "Log in as that team.");
    }
    if (view.ledger.teams.find(named) == nullptr) {
        throw Refusal(Ground::invalid, "an admin submits for a team, and team_id names none",
                      "Give a team's id.");
    }
    return view.ledger.teams.at(named);
}

void require_language(const Ledger& ledger, const ContestProblem& problem, const std::string& language) {
    std::vector<std::string> ids;
    for (const Language& allowed : languages_for(ledger, problem)) {
        ids.push_back(allowed.id);
    }
    if (std::ranges::count(ids, language) == 0) {
        throw Refusal(
            Ground::invalid,
            fmt::format("problem {} cannot be solved in \"{}\"", problem.label, excerpt(language, Bytes{40})),
            suggest(language, ids));
    }
}

void require_pace(const Edit& edit, const std::string& team_id) {
    const std::span<const Number> earlier = edit.ledger.submissions_of(team_id);
    const auto most = static_cast<std::size_t>(edit.settings().submissions_per_minute);
    if (earlier.size() >= most && edit.now - edit.ledger.submissions.at(earlier[earlier.size() - most]).time <
                                      std::chrono::minutes(1)) {
        throw Refusal(Ground::too_fast,
                      fmt::format("a team may make {} a minute", counted(most, "submission")),
                      "Wait a minute, then submit again.");
    }
}

void check_question(const Edit& edit, Clarification& question) {
    if (!question.to_team_ids.empty() || !question.to_group_ids.empty() ||
        !(question.from_team_id.empty() || edit.viewer.is_team(question.from_team_id))) {
        throw Refusal(Ground::forbidden, "a team writes in its own name, and only to the jury",
                      "Leave out the sender and the recipients.");
    }
    question.from_team_id = edit.viewer.team_id;
    if (std::ranges::count_if(edit.ledger.clarifications.all(), [&](const Clarification& earlier) {
            return earlier.from_team_id == question.from_team_id &&
                   edit.now - earlier.time < std::chrono::minutes(1);
        }) >= questions_per_minute) {
        throw Refusal(Ground::too_fast,
                      fmt::format("a team may ask {} questions a minute", questions_per_minute),
                      "Wait a minute, then ask again.");
    }
}

void require_reference(bool exists, std::string_view what, std::string_view id) {
    if (!exists) {
        throw Refusal(Ground::invalid, fmt::format("there is no {} \"{}\"", what, excerpt(id, Bytes{60})),
                      "Name one that the contest lists.");
    }
}

}  // namespace

bool is_offered(const Ledger& ledger, const Language& language) {
    const std::vector<std::string>& chosen = ledger.settings.languages;
    return chosen.empty() || language.id == outputs_language || std::ranges::count(chosen, language.id) > 0;
}

std::vector<Language> languages_for(const Ledger& ledger, const ContestProblem& problem) {
    const std::vector<std::string>& named = problem.package.languages;
    std::vector<Language> allowed;
    for (const Language& language : ledger.languages.all()) {
        const bool suits =
            language.id != outputs_language && (named.empty() || std::ranges::count(named, language.id) > 0 ||
                                                std::ranges::count(named, language.code) > 0);
        if (is_offered(ledger, language) &&
            (problem.package.submit_answer ? language.id == outputs_language : suits)) {
            allowed.push_back(language);
        }
    }
    return allowed;
}

std::string require_welcome(const View& view, const Entry& entry) {
    const Team& team = sender_of(view, entry.team_id);
    if (team.disqualified) {
        throw Refusal(Ground::forbidden, "this team is disqualified", "Ask the jury.");
    }
    const Phases then = phases_at(view.ledger.settings, entry.time);
    if (!then.started) {
        throw Refusal(Ground::forbidden, "the contest has not started", "Submit once it has.");
    }
    if (then.ended || then.finalized) {
        throw Refusal(Ground::forbidden, "the contest has ended", "Submissions are no longer taken.");
    }
    require_reference(view.ledger.problems.find(entry.problem_id) != nullptr, "problem", entry.problem_id);
    require_language(view.ledger, view.ledger.problems.at(entry.problem_id), entry.language);
    if (entry.entry_point.size() > 255 || entry.entry_point.starts_with('-') ||
        printable_line(entry.entry_point) != entry.entry_point) {
        throw Refusal(Ground::invalid, "the entry point is not the name of a file or a class",
                      "Leave it out.");
    }
    return team.id;
}

Number submit(Edit& edit, Entry entry) {
    Submission submission{.team_id = require_welcome(edit, entry),
                          .problem_id = entry.problem_id,
                          .language = entry.language,
                          .entry_point = entry.entry_point,
                          .source_hash = sha256(entry.zip),
                          .time = entry.time};
    require_pace(edit, submission.team_id);
    edit.attach_source(submission.source_hash, std::move(entry.zip));
    submission.id = edit.put(submission);
    edit.announce(Topic::submissions, std::to_string(submission.id));
    edit.queue(job_for(submission));
    return submission.id;
}

Number clarify(Edit& edit, Clarification clarification) {
    const Ledger& ledger = edit.ledger;
    if (edit.phases.end_of_updates) {
        edit.require_unsettled();
    }
    if (edit.viewer.role == Role::team) {
        check_question(edit, clarification);
    } else if (edit.require_jury(); !clarification.from_team_id.empty()) {
        throw Refusal(Ground::invalid, "the jury does not write in a team's name", "Leave out from_team_id.");
    }
    clarification.text = checked_text(clarification.text, "the text", longest_clarification);
    if (clarification.reply_to != 0) {
        const Clarification* earlier = ledger.clarifications.find(clarification.reply_to);
        require_reference(earlier != nullptr && edit.sees(*earlier), "clarification",
                          std::to_string(clarification.reply_to));
        if (clarification.problem_id.empty()) {
            clarification.problem_id = ledger.clarifications.at(clarification.reply_to).problem_id;
        }
    }
    const std::string& problem = clarification.problem_id;
    require_reference(problem.empty() || (edit.phases.started && ledger.problems.find(problem) != nullptr),
                      edit.phases.started ? "problem" : "published problem", problem);
    for (const std::string& id : clarification.to_team_ids) {
        require_reference(ledger.teams.find(id) != nullptr, "team", id);
    }
    for (const std::string& id : clarification.to_group_ids) {
        require_reference(ledger.groups.find(id) != nullptr, "group", id);
    }
    clarification.id = 0;
    clarification.time = edit.now;
    return edit.put(std::move(clarification));
}

std::vector<Number> unanswered_questions(const Ledger& ledger) {
    // A reply also answers what the same team asked earlier in that thread.
    std::map<Number, Number> thread_of;
    std::map<std::pair<Number, std::string>, std::vector<Number>> open;
    for (const Clarification& message : ledger.clarifications.all()) {
        const Clarification* earlier = ledger.clarifications.find(message.reply_to);
        const Number thread = earlier != nullptr ? thread_of[earlier->id] : message.id;
        thread_of[message.id] = thread;
        if (!message.from_team_id.empty()) {
            open[{thread, message.from_team_id}].push_back(message.id);
        } else if (earlier != nullptr) {
            std::erase_if(open[{thread, earlier->from_team_id}],
                          [&](Number id) { return id <= earlier->id; });
        }
    }
    std::vector<Number> questions;
    for (const auto& [asker, ids] : open) {
        questions.insert(questions.end(), ids.begin(), ids.end());
    }
    std::ranges::sort(questions);
    return questions;
}

}  // namespace judge::contest
