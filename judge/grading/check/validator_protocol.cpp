#include "judge/grading/check/validator_protocol.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"

namespace judge::grading {
namespace {

constexpr int validator_accepts = 42;
constexpr int validator_rejects = 43;
constexpr const char* points_file = "score.txt";
constexpr const char* multiplier_file = "score_multiplier.txt";

// Each of these two returns what the validator did wrong, as a clause, or nothing.
std::string read_score_files(const Problem& problem, const ValidatorDirectory& workdir,
                             const ValidatorDirectory* earlier, Check& check) {
    // Only the newest format forbids a rejected test's score; the others pass over it.
    if (check.rejected() && (!problem.scoring || problem.format != PackageFormat::icpc_2025_09)) {
        return {};
    }
    const auto ever_wrote = [&](const char* name) {
        return workdir.has_feedback(name) || (earlier != nullptr && earlier->has_feedback(name));
    };
    if (ever_wrote(points_file) && ever_wrote(multiplier_file)) {
        return fmt::format("wrote both {} and {}; it may write only one", points_file, multiplier_file);
    }
    const bool multiplies = workdir.has_feedback(multiplier_file);
    const char* name = multiplies ? multiplier_file : points_file;
    if (!workdir.has_feedback(name)) {
        return {};
    }
    if (check.rejected()) {
        return fmt::format("wrote {} though it rejected; only an accepted test may have a score", name);
    }
    const std::string text = workdir.read_feedback(name);
    const std::optional<double> number = parse_score(text);
    if (!number || (multiplies && (*number < 0 || *number > 1))) {
        return fmt::format("wrote \"{}\" to {}, which must hold one {}", as_one_line(text), name,
                           multiplies ? "number from 0 to 1" : "finite number");
    }
    (multiplies ? check.reported.multiplier : check.reported.points) = number;
    return {};
}

std::string read_next_pass(const Problem& problem, const std::shared_ptr<const ValidatorDirectory>& workdir,
                           Check& check) {
    const char* name = ValidatorDirectory::next_input_name;
    if (!workdir->has_feedback(name)) {
        return {};
    }
    if (problem.most_passes == 1) {
        return fmt::format("wrote {}, but the problem's type is not multi-pass", name);
    }
    if (check.rejected()) {
        return fmt::format("wrote {} though it rejected; another pass needs exit code 42", name);
    }
    if (!workdir->open_feedback(name)) {
        return fmt::format("left a {} that is not a readable, ordinary file", name);
    }
    check.next_pass = workdir;
    return {};
}

}  // namespace

std::optional<double> parse_score(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double number = 0;
    const char* const end = std::to_address(text.end());
    const auto [rest, error] = std::from_chars(std::to_address(text.begin()), end, number);
    return error == std::errc() && rest == end && std::isfinite(number) ? std::optional(number)
                                                                        : std::nullopt;
}

std::string as_one_line(std::string_view text) {
    return printable_line(excerpt(trimmed(text), Bytes{300}));
}

Check read_validator_run(const Problem& problem, std::string_view role, const sandbox::RunResult& run,
                         const std::shared_ptr<const ValidatorDirectory>& workdir,
                         const ValidatorDirectory* earlier) {
    Check check{.feedback = workdir->read_feedback("judgemessage.txt"),
                .team_message = excerpt(trimmed(workdir->read_feedback("teammessage.txt")), kibibytes(1))};
    // A validator appends to its message in each pass, and this pass is the one to explain.
    const std::string before = earlier != nullptr ? earlier->read_feedback("judgemessage.txt") : "";
    std::string said =
        as_one_line(check.feedback.substr(check.feedback.starts_with(before) ? before.size() : 0));
    said = said.empty() ? as_one_line(check.team_message) : said;
    said = said.empty() ? as_one_line(last_errors(run)) : said;

    std::string fault;
    if (run.exceeded || (run.exit_code != validator_accepts && run.exit_code != validator_rejects)) {
        fault = fmt::format("{} instead of exiting with 42 or 43{}{}",
                            describe_failure(run, workdir->limits()), said.empty() ? "" : ": ", said);
    } else {
        check.outcome = run.exit_code == validator_accepts ? checkers::Outcome::accepted
                                                           : checkers::Outcome::wrong_answer;
        if (const std::string misreport = read_score_files(problem, *workdir, earlier, check);
            !misreport.empty()) {
            check.score_fault = fmt::format("the {} {}", role, misreport);
        }
        fault = read_next_pass(problem, workdir, check);
    }
    if (!fault.empty()) {
        return {.message = fmt::format("the {} {}", role, fault), .feedback = check.feedback};
    }
    if (check.rejected()) {
        check.message = said.empty() ? fmt::format("the {} rejected the output", role) : said;
    }
    return check;
}

Check with_score_checked(const Problem& problem, Check check, bool is_sample) {
    if (check.score_fault.empty() || (is_sample && !problem.has_legacy_groups)) {
        return check;
    }
    return {.message = check.score_fault, .feedback = check.feedback};
}

}  // namespace judge::grading
