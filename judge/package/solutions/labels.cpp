#include "judge/package/solutions/labels.hpp"

#include <algorithm>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/names.hpp"

namespace judge::package {
namespace {

constexpr Verdict ac = Verdict::accepted;
constexpr Verdict wa = Verdict::wrong_answer;
constexpr Verdict tle = Verdict::time_limit_exceeded;
constexpr Verdict rte = Verdict::run_time_error;

std::optional<Verdict> verdict_labelled(const std::string& label) {
    const std::map<std::string, Verdict> verdicts{{"accepted", ac},
                                                  {"wrong_answer", wa},
                                                  {"time_limit_exceeded", tle},
                                                  {"run_time_error", rte},
                                                  {"compile_error", Verdict::compile_error}};
    return verdicts.contains(label) ? std::optional(verdicts.at(label)) : std::nullopt;
}

Verdicts verdicts_in_comment(const fs::path& file) {
    constexpr std::string_view tag = "@expected_results@:";
    const std::string text = lower_case(plain_text(read_file(file, mebibytes(1))));
    const std::size_t place = text.find(tag);
    Verdicts verdicts;
    if (place != std::string::npos) {
        const std::string_view rest = std::string_view(text).substr(place + tag.size());
        for (const std::string& word : split(rest.substr(0, rest.find('\n')), ", \t")) {
            if (const std::optional<Verdict> verdict = verdict_labelled(standard_label(word))) {
                verdicts.insert(*verdict);
            }
        }
    }
    return verdicts;
}

Verdicts verdicts_in_comments(const fs::path& program) {
    Verdicts verdicts;
    try {
        if (!fs::is_directory(program)) {
            return verdicts_in_comment(program);
        }
        for (const fs::path& file : list_files(program, is_hidden, most_package_files)) {
            verdicts.merge(verdicts_in_comment(program / file));
        }
    } catch (const InputError&) {
        return {};  // building it will say why it cannot be read
    }
    return verdicts;
}

}  // namespace

std::map<std::string, Expectation> default_expectations(const Problem& problem) {
    std::map<std::string, Expectation> folders{
        {"accepted", {.permitted = {ac}}},
        {"rejected", {.required = {wa, tle, rte}}},
        {"wrong_answer", {.permitted = {ac, wa}, .required = {wa}}},
        {"time_limit_exceeded", {.permitted = {ac, tle}, .required = {tle}}},
        {"run_time_error", {.permitted = {ac, rte}, .required = {rte}}},
        {"brute_force", {.permitted = {ac, tle, rte}, .required = {tle, rte}}}};
    if (problem.is_legacy()) {
        folders["wrong_answer"].time_limit_use = TimeLimitUse::none;
        folders["time_limit_exceeded"].permitted.insert(wa);
        folders["run_time_error"] = {.required = {rte}};
    }
    if (problem.format == PackageFormat::polygon) {
        folders["time_limit_exceeded_or_accepted"] = {.permitted = {ac, tle}};
        folders["time_limit_exceeded_or_memory_limit_exceeded"] = folders["brute_force"];
    }
    return folders;
}

std::string standard_label(std::string_view folder) {
    const std::string name = replace_all(lower_case(folder), "-", "_");
    for (const std::string_view names :
         {"accepted correct", "wrong_answer no_output presentation_error",
          "time_limit_exceeded time_limit timelimit", "compile_error compiler_error compilation_error",
          "run_time_error runtime_error run_error memory_limit memory_limit_exceeded",
          "run_time_error output_limit output_limit_exceeded"}) {
        if (const std::vector<std::string> same = split(names, " "); std::ranges::count(same, name) > 0) {
            return same.front();
        }
    }
    return std::string(folder);
}

void read_final_verdicts(const Problem& problem, const std::string& label, ExampleSubmission& submission) {
    submission.final_verdicts = verdicts_in_comments(submission.path);
    submission.is_partial = label == "partially_accepted" && problem.scoring;
    const bool is_older = problem.is_legacy() || problem.format == PackageFormat::icpc_2023_07_draft;
    const std::optional<Verdict> verdict = verdict_labelled(label);
    // Where a comment and its folder differ, either will do.
    if (verdict && (is_older || verdict == Verdict::compile_error || !submission.final_verdicts.empty())) {
        submission.final_verdicts.insert(*verdict);
    }
    if (submission.is_partial && problem.has_legacy_groups) {
        submission.final_verdicts.insert(ac);
    }
}

}  // namespace judge::package
