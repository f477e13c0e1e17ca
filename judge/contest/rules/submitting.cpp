#include "judge/contest/rules/submitting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/members.hpp"
#include "judge/contest/participation/participation.hpp"

namespace judge::contest {
namespace {

// A site's user may have no team yet.
std::string sender_of(const View& view, const std::string& named) {
    if (view.viewer.role == Role::team && (named.empty() || named == view.viewer.team_id)) {
        return view.viewer.user_id.empty() ? view.state.teams.at(view.viewer.team_id).id
                                           : view.viewer.team_id;
    }
    if (view.viewer.role != Role::admin) {
        throw RequestError(ErrorKind::forbidden, "only a team, or an admin for it, may do this",
                           "Log in as that team.");
    }
    if (view.state.teams.find(named) == nullptr) {
        throw RequestError(ErrorKind::invalid, "an admin submits for a team, and team_id names none",
                           "Give a team's id.");
    }
    return named;
}

void require_language(const ContestState& state, const ContestProblem& problem, const std::string& language) {
    std::vector<std::string> ids;
    for (const Language& allowed : languages_for(state, problem)) {
        ids.push_back(allowed.id);
    }
    if (std::ranges::count(ids, language) == 0) {
        throw RequestError(
            ErrorKind::invalid,
            fmt::format("problem {} cannot be solved in \"{}\"", problem.label, excerpt(language, Bytes{40})),
            suggest(language, ids));
    }
}

void check_rate_limit(const Transaction& transaction, const std::string& team_id) {
    const std::span<const Number> earlier = transaction.state.submissions_of(team_id);
    const auto most = static_cast<std::size_t>(transaction.settings().submissions_per_minute);
    if (earlier.size() >= most &&
        transaction.now - transaction.state.submissions.at(earlier[earlier.size() - most]).time <
            std::chrono::minutes(1)) {
        throw RequestError(ErrorKind::too_fast,
                           fmt::format("a team may make {} a minute", counted(most, "submission")),
                           "Wait a minute, then submit again.");
    }
}

void check_question(const Transaction& transaction, Clarification& question) {
    if (!question.to_team_ids.empty() || !question.to_group_ids.empty() ||
        !(question.from_team_id.empty() || transaction.viewer.is_team(question.from_team_id))) {
        throw RequestError(ErrorKind::forbidden, "a team writes in its own name, and only to the jury",
                           "Leave out the sender and the recipients.");
    }
    question.from_team_id = transaction.viewer.team_id;
    if (std::ranges::count_if(transaction.state.clarifications.all(), [&](const Clarification& earlier) {
            return earlier.from_team_id == question.from_team_id &&
                   transaction.now - earlier.time < std::chrono::minutes(1);
        }) >= questions_per_minute) {
        throw RequestError(ErrorKind::too_fast,
                           fmt::format("a team may ask {} questions a minute", questions_per_minute),
                           "Wait a minute, then ask again.");
    }
}

bool is_only_for_asker(const Clarification& answer, const Clarification& question) {
    return answer.to_group_ids.empty() && answer.to_team_ids == std::vector{question.from_team_id};
}

std::string checked_quote(const ContestState& state, const Clarification& answer) {
    const Clarification* question = state.clarifications.find(answer.reply_to);
    if (question == nullptr || question->from_team_id.empty() || !answer.from_team_id.empty() ||
        trimmed(answer.quote).empty() || is_only_for_asker(answer, *question)) {
        return {};
    }
    return checked_text(answer.quote, "the question", longest_clarification);
}

[[noreturn]] void refuse_reference(std::string_view what, std::string_view id) {
    throw RequestError(ErrorKind::invalid, fmt::format("there is no {} \"{}\"", what, excerpt(id, Bytes{60})),
                       "Name one that the contest lists.");
}

void require_reference(bool exists, std::string_view what, std::string_view id) {
    if (!exists) {
        refuse_reference(what, id);
    }
}

}  // namespace

bool is_offered(const ContestState& state, const Language& language) {
    const std::vector<std::string>& chosen = state.settings.languages;
    return chosen.empty() || language.id == outputs_language || std::ranges::count(chosen, language.id) > 0;
}

std::vector<Language> languages_for(const ContestState& state, const ContestProblem& problem) {
    const std::vector<std::string>& named = problem.package.languages;
    std::vector<Language> allowed;
    for (const Language& language : state.languages.all()) {
        const bool suits =
            language.id != outputs_language && (named.empty() || std::ranges::count(named, language.id) > 0 ||
                                                std::ranges::count(named, language.code) > 0);
        if (is_offered(state, language) &&
            (problem.package.submit_answer ? language.id == outputs_language : suits)) {
            allowed.push_back(language);
        }
    }
    return allowed;
}

Submitter validate_submission(const View& view, const SubmissionRequest& request) {
    std::string team_id = sender_of(view, request.team_id);
    if (const Team* team = view.state.teams.find(team_id); team != nullptr && team->disqualified) {
        throw RequestError(ErrorKind::forbidden, "this team is disqualified", "Ask the jury.");
    }
    require_time_to_submit(view, team_id, request.time);
    const ContestProblem* problem = view.state.problems.find(request.problem_id);
    if (problem == nullptr || !is_open(view.state.settings, *problem, request.time)) {
        refuse_reference("problem", request.problem_id);
    }
    const ParticipationKind kind = kind_of_submission(view, team_id, *problem, request.time);
    require_language(view.state, *problem, request.language);
    if (request.entry_point.size() > 255 || request.entry_point.starts_with('-') ||
        printable_line(request.entry_point) != request.entry_point) {
        throw RequestError(ErrorKind::invalid, "the entry point is not the name of a file or a class",
                           "Leave it out.");
    }
    return {.team_id = std::move(team_id), .kind = kind};
}

Number submit(Transaction& transaction, SubmissionRequest request) {
    const Submitter submitter = validate_submission(transaction, request);
    Submission submission{.team_id = submitter.team_id,
                          .problem_id = request.problem_id,
                          .language = request.language,
                          .entry_point = request.entry_point,
                          .source_hash = sha256(request.zip),
                          .time = request.time};
    submission.kind = submitter.kind;
    const ContestProblem& problem = transaction.state.problems.at(request.problem_id);
    if (submission.is_official()) {
        require_attempt(transaction.state, submission.team_id, problem);
    }
    check_rate_limit(transaction, submission.team_id);
    join(transaction);
    transaction.attach_source(submission.source_hash, std::move(request.zip));
    submission.id = transaction.put(submission);
    transaction.announce(submission);
    transaction.request(Grading{.submission = submission.id});
    return submission.id;
}

Number repeated_submission(const View& view, const SubmissionRequest& request) {
    constexpr std::chrono::seconds shortest_pause{5};
    const std::span<const Number> earlier = view.state.submissions_of(view.viewer.team_id);
    if (earlier.empty()) {
        return 0;
    }
    const Submission& last = view.state.submissions.at(earlier.back());
    const bool is_same = last.problem_id == request.problem_id && last.language == request.language &&
                         last.entry_point == request.entry_point && last.source_hash == sha256(request.zip);
    return is_same && (last.judgement == 0 || request.time - last.time < shortest_pause) ? last.id : 0;
}

Number clarify(Transaction& transaction, Clarification clarification) {
    const ContestState& state = transaction.state;
    if (transaction.phases.end_of_updates) {
        transaction.require_unsettled();
    }
    if (transaction.viewer.role == Role::team) {
        check_question(transaction, clarification);
    } else if (transaction.require_jury(); !clarification.from_team_id.empty()) {
        throw RequestError(ErrorKind::invalid, "the jury does not write in a team's name",
                           "Leave out from_team_id.");
    }
    clarification.text = checked_text(clarification.text, "the text", longest_clarification);
    if (clarification.reply_to != 0) {
        const Clarification* earlier = state.clarifications.find(clarification.reply_to);
        require_reference(earlier != nullptr && transaction.sees(*earlier), "clarification",
                          std::to_string(clarification.reply_to));
        if (clarification.problem_id.empty()) {
            clarification.problem_id = state.clarifications.at(clarification.reply_to).problem_id;
        }
    }
    const ContestProblem* problem = state.problems.find(clarification.problem_id);
    require_reference(
        clarification.problem_id.empty() || (problem != nullptr && transaction.sees(*problem) &&
                                             is_open(state.settings, *problem, transaction.now)),
        transaction.phases.started ? "problem" : "published problem", clarification.problem_id);
    for (const std::string& id : clarification.to_team_ids) {
        require_reference(state.teams.find(id) != nullptr, "team", id);
    }
    for (const std::string& id : clarification.to_group_ids) {
        require_reference(state.groups.find(id) != nullptr, "group", id);
    }
    clarification.id = 0;
    clarification.author = transaction.viewer.is_jury() ? transaction.viewer.username : "";
    clarification.quote = checked_quote(state, clarification);
    clarification.time = transaction.now;
    join(transaction);
    return transaction.put(std::move(clarification));
}

std::string wording_to_publish(const ContestState& state, const Clarification& question) {
    const Clarification* published = nullptr;
    for (const Clarification& answer : state.clarifications.all()) {
        if (answer.reply_to == question.id && answer.from_team_id.empty() &&
            !is_only_for_asker(answer, question)) {
            published = &answer;
        }
    }
    return published != nullptr ? published->quote : question.text;
}

const Clarification& latest_in_thread(const ContestState& state, const Clarification& message) {
    const Clarification* root = &message;
    while (const Clarification* earlier = state.clarifications.find(root->reply_to)) {
        root = earlier;
    }
    std::set<Number> thread{root->id};
    for (const Clarification& later : state.clarifications.all()) {
        if (thread.contains(later.reply_to)) {
            thread.insert(later.id);
        }
    }
    return state.clarifications.at(*thread.rbegin());
}

std::vector<Number> unanswered_questions(const ContestState& state) {
    // A reply also answers what the same team asked earlier in that thread.
    std::map<Number, Number> thread_of;
    std::map<std::pair<Number, std::string>, std::vector<Number>> open;
    for (const Clarification& message : state.clarifications.all()) {
        const Clarification* earlier = state.clarifications.find(message.reply_to);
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
