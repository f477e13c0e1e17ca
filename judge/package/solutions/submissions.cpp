#include "judge/package/solutions/submissions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/package/solutions/expectation.hpp"
#include "judge/package/solutions/glob.hpp"
#include "judge/package/solutions/labels.hpp"

namespace judge::package {
namespace {

void list_submissions(const fs::path& top, ExampleSubmissions& found) {
    const auto pass_over = [&](const fs::path& path, std::string message, std::string hint) {
        found.warnings.push_back(
            {.code = "ignored-file", .message = std::move(message), .hint = std::move(hint), .file = path});
    };
    for (const fs::path& folder : fs::is_directory(top) ? sorted_entries(top) : std::vector<fs::path>()) {
        const std::string name = folder.filename();
        if (is_hidden(name) || name == "submissions.yaml" || name.starts_with("README")) {
            continue;
        }
        if (!fs::is_directory(folder)) {
            pass_over(folder, "this file is neither submissions.yaml nor in a folder, so it has no effect",
                      "Move a solution into a folder such as accepted/ or wrong_answer/.");
            continue;
        }
        for (const fs::path& path : sorted_entries(folder)) {
            if (!is_hidden(path.filename().native()) && path.filename() != "__pycache__") {
                found.all.push_back(
                    {.name = printable_line((name / path.filename()).native()), .path = path});
            }
        }
    }
}

void apply_entry(const Problem& problem, const std::string& pattern, const Yaml& entry,
                 std::map<std::string, Expectation>& defaults, ExampleSubmissions& found) {
    if (const std::optional<std::string> error = glob_error(pattern)) {
        entry.refuse(*error, "Write it like accepted/*.cpp or rejected/{a,b}.cpp.");
    }
    const auto unmatched = [&](const std::string& glob, std::string_view what, int line) {
        found.warnings.push_back({.code = "unmatched-pattern",
                                  .message = fmt::format("\"{}\" matches no {}", glob, what),
                                  .hint = "Give a solution with its folder, as accepted/a.cpp, and a test "
                                          "without .in, as secret/1.",
                                  .file = expectations_file(problem),
                                  .line = line});
    };
    // Naming a default folder replaces its keys; any other pattern adds to them.
    const std::string folder = pattern.substr(0, pattern.find_last_not_of('/') + 1);
    const std::vector<Expectation> expectations =
        read_expectations(problem, entry, defaults.contains(folder) ? defaults.at(folder) : Expectation{});
    const std::optional<Yaml> given_language = entry.find("language");
    const std::string language = given_language ? given_language->text() : "";
    const std::optional<Yaml> entry_point = entry.find("entrypoint");
    defaults.erase(folder);

    bool matched = false;
    for (ExampleSubmission& submission : found.all) {
        if (glob_matches(pattern, submission.name)) {
            matched = true;
            submission.language = language.empty() ? submission.language : language;
            submission.entry_point = entry_point ? entry_point->text() : submission.entry_point;
            submission.expectations.insert(submission.expectations.end(), expectations.begin(),
                                           expectations.end());
        }
    }
    if (!matched) {
        unmatched(pattern, "solution", entry.line());
    }
    for (const Expectation& expectation : expectations) {
        if (std::ranges::none_of(problem.tests,
                                 [&](const TestCase& test) { return expectation.covers(test); })) {
            unmatched(expectation.tests, "test", expectation.line);
        }
    }
}

}  // namespace

fs::path expectations_file(const Problem& problem) {
    return problem.submissions / "submissions.yaml";
}

ExampleSubmissions read_submissions(const Problem& problem) {
    ExampleSubmissions found;
    for (const ListedSolution& listed : problem.solutions) {
        found.all.push_back({.name = printable_line(listed.label + "/" + listed.path.filename().native()),
                             .path = listed.path,
                             .language = listed.language,
                             .subtask_labels = listed.subtask_labels});
    }
    if (problem.solutions.empty()) {
        list_submissions(problem.submissions, found);
    }
    const auto noting_errors = [&](const auto& read) {
        try {
            read();
        } catch (const InputError& error) {
            found.errors.push_back(error.diagnostic());
        }
    };
    std::map<std::string, Expectation> defaults = default_expectations(problem);
    if (const fs::path file = expectations_file(problem); fs::exists(fs::symlink_status(file))) {
        noting_errors([&] {
            for (const auto& entry : Yaml::load(file, problem.constants).entries()) {
                noting_errors([&] { apply_entry(problem, entry.first, entry.second, defaults, found); });
            }
        });
    }
    std::vector<std::string> folders;
    for (const auto& [folder, expectation] : default_expectations(problem)) {
        folders.push_back(folder);
    }
    for (ExampleSubmission& submission : found.all) {
        const std::string folder = submission.name.substr(0, submission.name.find('/'));
        const std::string label = standard_label(folder);
        if (std::ranges::all_of(submission.expectations, &Expectation::asks_nothing)) {
            read_final_verdicts(problem, label, submission);
        }
        if (defaults.contains(label)) {
            submission.expectations.insert(submission.expectations.begin(), defaults.at(label));
        } else if (submission.expectations.empty() && submission.final_verdicts.empty() &&
                   !submission.is_partial && !submission.subtask_labels) {
            found.warnings.push_back({.code = "no-expectation",
                                      .message = "nothing says which verdict this solution must get",
                                      .hint = "Describe it in submissions.yaml, or use a standard folder. " +
                                              suggest(folder, folders),
                                      .file = submission.path});
        }
    }
    return found;
}

}  // namespace judge::package
