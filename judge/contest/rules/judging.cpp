#include "judge/contest/rules/judging.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/people.hpp"
#include "judge/contest/rules/package_versions.hpp"
#include "judge/contest/rules/scoring.hpp"
#include "judge/contest/rules/submitting.hpp"
#include "judge/contest/state/differences.hpp"

namespace judge::contest {
namespace {

std::string short_hash_of(const ContestProblem& problem) {
    return problem.package.hash.substr(0, 12);
}

Differences changes_of_revision(const ContestProblem& before, const ContestProblem& after) {
    const auto limit = [](const ContestProblem& it) {
        return it.time_limit ? to_text(Seconds(*it.time_limit)) : "";
    };
    Differences differences;
    add_difference(differences, "package", short_hash_of(before), short_hash_of(after));
    add_difference(differences, "time limit", limit(before), limit(after));
    return differences;
}

template <typename Check>
void check_again(Transaction& transaction, const Check& check) {
    if (const CheckResult* old = check_result_of(transaction.state, check)) {
        transaction.erase(*old);
    }
    transaction.request(check);
}

std::string free_label(const ContestState& state) {
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
        if (std::ranges::count(state.problems.all(), std::string(1, letter), &ContestProblem::label) == 0) {
            return {letter};
        }
    }
    throw RequestError(ErrorKind::invalid, "every letter is in use", "Give the problem a label.");
}

}  // namespace

std::vector<Work> outstanding_work(const ContestState& state) {
    std::vector<Work> work;
    const auto add = [&](const Grading& grading) {
        if (is_wanted(state, grading)) {
            work.emplace_back(grading);
        }
    };
    for (const ContestProblem* problem : state.problems_in_order()) {
        if (const PreparationCheck check{.subject = problem->revision()};
            check_result_of(state, check) == nullptr) {
            work.emplace_back(check);
        }
    }
    std::ranges::copy(candidate_checks(state), std::back_inserter(work));
    for (const Submission& submission : state.submissions.all()) {
        add({.submission = submission.id});
    }
    for (const Rejudge& rejudge : state.rejudges.all()) {
        for (const Number submission : rejudge.submissions) {
            add({.submission = submission, .rejudge = rejudge.id});
        }
    }
    return work;
}

bool is_wanted(const ContestState& state, const Grading& grading) {
    if (grading.rejudge == 0) {
        return state.submissions.at(grading.submission).judgement == 0;
    }
    return state.rejudges.at(grading.rejudge).state == RejudgeState::open &&
           state.judgement_in(grading.rejudge, grading.submission) == nullptr;
}

std::optional<Millis> time_limit_of(const ContestState& state, const ContestProblem& problem) {
    if (problem.time_limit || problem.package.time_limit) {
        return problem.time_limit ? problem.time_limit : problem.package.time_limit;
    }
    const CheckResult* prepared = check_result_of(state, PreparationCheck{.subject = problem.revision()});
    return prepared != nullptr ? prepared->time_limit : std::nullopt;
}

bool is_judgeable(const ContestState& state, const ContestProblem& problem) {
    return time_limit_of(state, problem) ||
           check_result_of(state, PreparationCheck{.subject = problem.revision()}) != nullptr;
}

void start_preflight(Transaction& transaction) {
    transaction.require_jury();
    for (const Language& language : transaction.state.languages.all()) {
        if (is_offered(transaction.state, language) && language.id != outputs_language) {
            check_again(transaction, LanguageCheck{.subject = language.id});
        }
    }
    for (const ContestProblem* problem : transaction.state.problems_in_order()) {
        // A time limit that was inferred must stay, so only a failed preparation is repeated.
        const PreparationCheck preparation{.subject = problem->revision()};
        if (const CheckResult* prepared = check_result_of(transaction.state, preparation);
            prepared != nullptr && !prepared->ok) {
            check_again(transaction, preparation);
        }
        check_again(transaction, PreflightCheck{.subject = problem->revision()});
    }
}

void request_early_check(Transaction& transaction, const ContestProblem& problem) {
    constexpr std::chrono::minutes time_for_preflight{10};
    if (transaction.settings().schedule.start.value_or(Time::max()) > transaction.now + time_for_preflight) {
        transaction.request(PreflightCheck{.subject = problem.revision()});
    }
}

void put_problem(Transaction& transaction, const ContestProblem& problem) {
    transaction.require_admin();
    transaction.require_unsettled();
    require_identifier(problem.id, "a problem's id");
    checked_text(problem.label, "the label", Bytes{16});
    if (problem.package.submit_answer) {
        offer_languages(transaction,
                        {{.id = outputs_language, .name = "Output files", .extensions = {"out", "ans"}}});
    }
    transaction.put(problem);
    transaction.request(PreparationCheck{.subject = problem.revision()});
    const ContestProblem* old = transaction.state.problems.find(problem.id);
    note_change_of_package(transaction, old, &problem);
    const bool has_new_terms = old != nullptr && old->terms != problem.terms;
    if (old != nullptr && transaction.settings().scored &&
        (has_new_terms || full_score_of(*old) != full_score_of(problem))) {
        transaction.announce_judgements(problem.id);
    }
    if (has_new_terms) {
        transaction.log("set terms", fmt::format("{} ({}): {}", problem.label, problem.id,
                                                 joined(differences_between(old->terms, problem.terms))));
    }
    if (old == nullptr) {
        transaction.log("add problem", fmt::format("{} ({}), package {}", problem.label, problem.id,
                                                   short_hash_of(problem)));
    } else if (old->revision() != problem.revision()) {
        transaction.log("replace problem", fmt::format("{} ({}): {}", problem.label, problem.id,
                                                       joined(changes_of_revision(*old, problem))));
    }
}

void request_startup_checks(Transaction& transaction) {
    for (const Language& language : transaction.state.languages.all()) {
        if (!transaction.phases.started && is_offered(transaction.state, language) &&
            language.id != outputs_language) {
            transaction.request(LanguageCheck{.subject = language.id});
        }
    }
    for (const ContestProblem& problem : transaction.problems()) {
        request_early_check(transaction, problem);
    }
}

void require_free_label(const ContestState& state, const std::string& problem_id, const std::string& label) {
    if (std::ranges::any_of(state.problems.all(), [&](const ContestProblem& other) {
            return other.id != problem_id && other.label == label;
        })) {
        throw RequestError(ErrorKind::conflict, "another problem has the label " + label, "Choose another.");
    }
}

void put_package(Transaction& transaction, const PackageRequest& request) {
    const ContestState& state = transaction.state;
    const ContestProblem* old = state.problems.find(request.problem_id);
    const auto others = state.problems_in_order();
    const Number next_ordinal = others.empty() ? 0 : others.back()->ordinal + 1;
    ContestProblem problem =
        old != nullptr
            ? *old
            : request.restored.value_or(ContestProblem{.id = request.problem_id, .ordinal = next_ordinal});
    if (old == nullptr) {
        // Others may have taken the place of one that was removed.
        const auto& all = state.problems.all();
        problem.terms.opens = request.opens ? request.opens : problem.terms.opens;
        problem.ordinal = std::ranges::count(all, problem.ordinal, &ContestProblem::ordinal) > 0
                              ? next_ordinal
                              : problem.ordinal;
        problem.label =
            std::ranges::count(all, problem.label, &ContestProblem::label) > 0 ? "" : problem.label;
    }
    problem.package = request.package;
    problem.label = request.label.empty() ? problem.label : checked_name(request.label, "the label");
    problem.label = problem.label.empty() ? free_label(state) : problem.label;
    require_free_label(state, problem.id, problem.label);
    put_problem(transaction, problem);
    request_early_check(transaction, problem);
}

void offer_languages(Transaction& transaction, const std::vector<Language>& languages) {
    for (const Language& language : languages) {
        if (transaction.state.languages.find(language.id) == nullptr && !transaction.phases.end_of_updates) {
            transaction.put(language);
        }
    }
}

}  // namespace judge::contest
