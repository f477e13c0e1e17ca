#include "judge/contest/rules/package_versions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/people.hpp"

namespace judge::contest {
namespace {

std::string version_id(const std::string& problem_id, const std::string& hash) {
    return problem_id + "/" + hash;
}

std::string version_text(const ContestProblem& problem) {
    return fmt::format("{}, package {}", problem.id, problem.package.hash.substr(0, 12));
}

void withdraw_candidate(Transaction& transaction, PackageVersion candidate) {
    candidate.is_candidate = false;
    if (candidate.was_used) {
        transaction.put(std::move(candidate));
    } else {
        transaction.erase(std::move(candidate));
    }
}

// Returns whether it had passed. One that failed is forgotten, since a worker may have been at fault.
template <typename Check>
bool keep_if_passed(Transaction& transaction, const Check& check) {
    const CheckResult* result = check_result_of(transaction.state, check);
    if (result != nullptr && !result->ok) {
        transaction.erase(*result);
    }
    return result != nullptr && result->ok;
}

void require_passed(PackageCheck check, bool is_forced) {
    if (check == PackageCheck::unusable) {
        throw RequestError(ErrorKind::conflict, "nothing could be judged with this package",
                           "Mend what its check found, and upload it again.");
    }
    if (check != PackageCheck::passed && !is_forced) {
        throw RequestError(ErrorKind::conflict,
                           check == PackageCheck::running ? "this package is still being checked"
                                                          : "this package failed its check",
                           "To use it all the same, add force=true.");
    }
}

}  // namespace

std::vector<PackageVersion> versions_of(const ContestState& state, const std::string& problem_id) {
    std::vector<PackageVersion> versions;
    std::ranges::copy_if(state.package_versions.all(), std::back_inserter(versions),
                         [&](const PackageVersion& it) { return it.problem.id == problem_id; });
    std::ranges::sort(versions, std::greater(),
                      [](const PackageVersion& it) { return std::pair(it.is_candidate, it.time); });
    return versions;
}

ContestProblem problem_with(const ContestState& state, const PackageVersion& version) {
    const ContestProblem* present = state.problems.find(version.problem.id);
    ContestProblem problem = present != nullptr ? *present : version.problem;
    problem.package = version.problem.package;
    return problem;
}

PackageCheck check_of(const ContestState& state, const ContestProblem& problem) {
    const CheckResult* prepared = check_result_of(state, PreparationCheck{.subject = problem.revision()});
    const CheckResult* verified = check_result_of(state, PreflightCheck{.subject = problem.revision()});
    if (prepared != nullptr && !prepared->ok) {
        return PackageCheck::unusable;
    }
    if (verified == nullptr) {
        return PackageCheck::running;
    }
    return verified->ok ? PackageCheck::passed : PackageCheck::failed;
}

std::vector<Work> candidate_checks(const ContestState& state) {
    std::vector<Work> work;
    for (const PackageVersion& version : state.package_versions.all()) {
        const ContestProblem problem = problem_with(state, version);
        if (!version.is_candidate || check_of(state, problem) != PackageCheck::running) {
            continue;
        }
        const PreparationCheck preparation{.subject = problem.revision()};
        work.push_back(check_result_of(state, preparation) == nullptr
                           ? Work(preparation)
                           : Work(PreflightCheck{.subject = problem.revision()}));
    }
    return work;
}

void propose_package(Transaction& transaction, const PackageRequest& request) {
    transaction.require_admin();
    transaction.require_unsettled();
    require_identifier(request.problem_id, "a problem's id");
    const ContestState& state = transaction.state;
    const ContestProblem* present = state.problems.find(request.problem_id);
    if (present != nullptr && present->package.hash == request.package.hash) {
        throw RequestError(ErrorKind::conflict, "this is the package that the problem has already",
                           "Check that you zipped the files that you changed.");
    }
    PackageVersion candidate{.id = version_id(request.problem_id, request.package.hash),
                             .problem = {.id = request.problem_id, .package = request.package},
                             .username = transaction.viewer.username,
                             .time = transaction.now,
                             .is_candidate = true};
    if (!request.label.empty()) {
        candidate.problem.label =
            checked_name(checked_text(request.label, "the label", Bytes{16}), "the label");
        require_free_label(state, request.problem_id, candidate.problem.label);
    }
    for (const PackageVersion& other : versions_of(state, request.problem_id)) {
        if (other.id == candidate.id) {
            candidate.was_used = other.was_used;
        } else if (other.is_candidate) {
            withdraw_candidate(transaction, other);
        }
    }
    const std::string revision = problem_with(state, candidate).revision();
    const bool is_verified = keep_if_passed(transaction, PreflightCheck{.subject = revision});
    if (!keep_if_passed(transaction, PreparationCheck{.subject = revision})) {
        transaction.request(PreparationCheck{.subject = revision});
    } else if (!is_verified) {
        transaction.request(PreflightCheck{.subject = revision});
    }
    transaction.log("upload package", version_text(candidate.problem));
    transaction.put(std::move(candidate));
}

void use_version(Transaction& transaction, const std::string& problem_id, const std::string& hash,
                 bool is_forced) {
    transaction.require_admin();
    const PackageVersion& version = transaction.state.package_versions.at(version_id(problem_id, hash));
    PackageRequest request{.problem_id = problem_id, .package = version.problem.package};
    if (version.is_candidate) {
        require_passed(check_of(transaction.state, problem_with(transaction.state, version)), is_forced);
        request.label = version.problem.label;
    } else {
        request.restored = version.problem;
    }
    put_package(transaction, request);
}

void discard_candidate(Transaction& transaction, const std::string& problem_id, const std::string& hash) {
    transaction.require_admin();
    const PackageVersion& version = transaction.state.package_versions.at(version_id(problem_id, hash));
    if (!version.is_candidate) {
        throw RequestError(ErrorKind::conflict, "this package was in use, and is kept",
                           "Only one that waits to be used can be discarded.");
    }
    transaction.log("discard package", version_text(version.problem));
    withdraw_candidate(transaction, version);
}

void relabel_problem(Transaction& transaction, const std::string& problem_id, const std::string& label) {
    ContestProblem problem = transaction.state.problems.at(problem_id);
    const std::string former = std::exchange(problem.label, checked_name(label, "the label"));
    require_free_label(transaction.state, problem_id, problem.label);
    put_problem(transaction, problem);
    transaction.log("relabel problem", fmt::format("{} from {} to {}", problem_id, former, problem.label));
}

void remove_problem(Transaction& transaction, const std::string& problem_id) {
    transaction.require_admin();
    transaction.require_unsettled();
    const ContestState& state = transaction.state;
    const ContestProblem& problem = state.problems.at(problem_id);
    if (const auto count = std::ranges::count(state.submissions.all(), problem_id, &Submission::problem_id);
        count > 0) {
        throw RequestError(ErrorKind::conflict,
                           fmt::format("problem {} has {}, so it cannot be removed", problem.label,
                                       counted(static_cast<std::size_t>(count), "submission")),
                           "Replace its package, or tell the teams to leave it.");
    }
    for (Clarification message : state.clarifications.all()) {
        if (message.problem_id == problem_id) {
            message.problem_id.clear();
            transaction.put(std::move(message));
        }
    }
    note_change_of_package(transaction, &problem, nullptr);
    transaction.erase(problem);
    transaction.log("remove problem", fmt::format("{} ({})", problem.label, problem.id));
}

void note_change_of_package(Transaction& transaction, const ContestProblem* before,
                            const ContestProblem* after) {
    if (before != nullptr && (after == nullptr || after->package.hash != before->package.hash)) {
        transaction.put(PackageVersion{.id = version_id(before->id, before->package.hash),
                                       .problem = *before,
                                       .username = transaction.viewer.username,
                                       .time = transaction.now,
                                       .was_used = true});
    }
    if (after == nullptr) {
        return;
    }
    if (const PackageVersion* taken =
            transaction.state.package_versions.find(version_id(after->id, after->package.hash))) {
        transaction.erase(*taken);
    }
}

}  // namespace judge::contest
