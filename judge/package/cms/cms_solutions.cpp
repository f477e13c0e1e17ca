#include "judge/package/cms/cms_solutions.hpp"

#include <fnmatch.h>

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/olympiad/subtasks.hpp"

namespace judge::package {
namespace {

const std::map<std::string, SubtaskLabel>& task_maker_checks() {
    using enum Verdict;
    static const std::map<std::string, SubtaskLabel> checks{
        {"accepted", {.word = {}, .full_score = true}},
        {"partial-score", {.word = {}, .partial_score = true}},
        {"wrong-answer", {.word = {}, .failures = {wrong_answer}}},
        {"time-limit-exceeded", {.word = {}, .failures = {time_limit_exceeded}}},
        {"wall-time-limit-exceeded", {.word = {}, .failures = {time_limit_exceeded}}},
        {"memory-limit-exceeded", {.word = {}, .failures = {memory_limit_exceeded}}},
        {"runtime-error", {.word = {}, .failures = {run_time_error, output_limit_exceeded}}},
        {"zero",
         {.word = {},
          .failures = {wrong_answer, time_limit_exceeded, memory_limit_exceeded, run_time_error,
                       output_limit_exceeded}}}};
    return checks;
}

// `check` is like "accepted: small big*".
void add_checked_labels(Problem& problem, std::string_view check, const TaskLine& place,
                        std::vector<SubtaskLabel>& labels) {
    const auto remark = [&](std::string message, std::string hint) {
        problem.remarks.push_back({.code = "no-effect",
                                   .message = std::move(message),
                                   .hint = std::move(hint),
                                   .file = place.file,
                                   .line = place.line});
    };
    const std::size_t colon = check.find(':');
    const std::string word(check.substr(0, colon));
    if (colon == std::string::npos || !task_maker_checks().contains(word)) {
        remark(fmt::format("@check-{} is not a known check", printable_line(word)),
               "Write it like \"@check-wrong-answer: NAME\".");
        return;
    }
    const std::vector<std::string> names = subtask_names(problem);
    for (const std::string& pattern : split(check.substr(colon + 1), " \t")) {
        const std::size_t before = labels.size();
        for (const std::string& name : names) {
            if (::fnmatch(pattern.c_str(), name.c_str(), 0) == 0) {
                SubtaskLabel& label = labels.emplace_back(task_maker_checks().at(word));
                label.word = word;
                label.subtasks = {name};
            }
        }
        if (labels.size() == before && pattern != "*/") {
            remark(fmt::format("\"{}\" matches no subtask", printable_line(pattern)),
                   suggest(pattern, names));
        }
    }
}

std::vector<SubtaskLabel> labels_in_comments(Problem& problem, const fs::path& source) {
    constexpr std::string_view tag = "@check-";
    const std::string text = plain_text(read_file(source, mebibytes(1)));
    std::vector<SubtaskLabel> labels;
    int number = 0;
    for (const std::string_view line : lines_of(text)) {
        ++number;
        if (const std::size_t start = line.find(tag); start != std::string::npos) {
            add_checked_labels(problem, line.substr(start + tag.size()), {.file = source, .line = number},
                               labels);
        }
    }
    return labels;
}

}  // namespace

void read_cms_solutions(Problem& problem) {
    const std::vector<std::string> names = subtask_names(problem);
    for (const fs::path& file : files_in(problem.submissions)) {
        const std::string stem = file.stem();
        // A unit that the grader uses is no solution, and nor is a form for contestants to fill in.
        const bool is_included = std::ranges::any_of(problem.included_files, [&](const auto& language) {
            return language.second.contains(file.filename());
        });
        if (!is_task_source(file) || is_included || stem == "grader" || stem == "stub" ||
            stem.starts_with("template")) {
            continue;
        }
        std::vector<SubtaskLabel> labels = labels_in_comments(problem, file);
        if (labels.empty() && (stem == "solution" || stem == "soluzione")) {
            for (const std::string& name : names) {
                labels.push_back({.word = "accepted", .subtasks = {name}, .full_score = true});
            }
        }
        const bool is_accepted = std::ranges::all_of(names, [&](const std::string& name) {
            return std::ranges::any_of(labels, [&](const SubtaskLabel& one) {
                return one.full_score && one.subtasks.front() == name;
            });
        });
        const char* const other = labels.empty() ? "unlabelled" : "checked";
        problem.solutions.push_back(
            {.label = is_accepted ? "accepted" : other, .path = file, .subtask_labels = std::move(labels)});
    }
}

}  // namespace judge::package
