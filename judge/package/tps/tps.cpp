#include "judge/package/tps/tps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/olympiad/subtasks.hpp"
#include "judge/package/tps/tps_tests.hpp"

namespace judge::package {
namespace {

constexpr std::string_view tps_keys =
    "name code title type description time_limit memory_limit has_grader has_manager has_checker grader_name "
    "num_processes "
    "cpp_enabled java_enabled pascal_enabled python_enabled score_precision tps_web_url task_type_params "
    // These are for the export to CMS.
    "feedback_level score_mode score_type task_type user_io ignore_checker max_submission_number "
    "max_user_test_number min_submission_interval min_user_test_interval";

constexpr std::string_view communication_script = "scripts/templates/run.judge.communication.sh";

SubtaskLabel tps_label(const Yaml& verdict) {
    using enum Verdict;
    // TPS cannot tell a lack of memory from another crash.
    const std::set<Verdict> crashes{run_time_error, memory_limit_exceeded, output_limit_exceeded};
    const std::set<Verdict> stops{time_limit_exceeded, run_time_error, memory_limit_exceeded,
                                  output_limit_exceeded};
    std::set<Verdict> all = stops;
    all.insert(wrong_answer);
    const std::vector<SubtaskLabel> labels{{.word = "model_solution", .full_score = true},
                                           {.word = "correct", .full_score = true},
                                           {.word = "partially_correct", .partial_score = true},
                                           {.word = "incorrect", .failures = {wrong_answer}},
                                           {.word = "time_limit", .failures = {time_limit_exceeded}},
                                           {.word = "memory_limit", .failures = crashes},
                                           {.word = "runtime_error", .failures = crashes},
                                           {.word = "time_limit_and_runtime_error", .failures = stops},
                                           {.word = "failed", .partial_score = true, .failures = all}};
    const auto found = std::ranges::find(labels, verdict.text(), &SubtaskLabel::word);
    if (found == labels.end()) {
        std::vector<std::string> words;
        std::ranges::transform(labels, std::back_inserter(words), &SubtaskLabel::word);
        verdict.refuse(fmt::format("unknown verdict \"{}\"", printable_line(verdict.text())),
                       suggest(verdict.text(), words));
    }
    return *found;
}

// The exceptions hold in their subtasks. A right solution is right in all others, and a wrong one fails in
// some.
std::vector<SubtaskLabel> tps_labels(Problem& problem, const Yaml& entry) {
    std::vector<std::string> others = subtask_names(problem);
    std::vector<SubtaskLabel> labels;
    const std::optional<Yaml> exceptions = entry.find("except");
    for (const auto& [name, verdict] :
         exceptions ? exceptions->entries() : std::vector<std::pair<std::string, Yaml>>()) {
        if (std::erase(others, name) > 0) {
            labels.emplace_back(tps_label(verdict)).subtasks = {name};
        } else {
            problem.remarks.push_back(
                {.code = "no-effect",
                 .message = fmt::format("there is no subtask \"{}\" with tests", printable_line(name)),
                 .hint = suggest(name, subtask_names(problem)),
                 .file = verdict.file(),
                 .line = verdict.line()});
        }
    }
    const SubtaskLabel general = tps_label(entry.at("verdict"));
    if (general.full_score) {
        for (const std::string& name : others) {
            labels.emplace_back(general).subtasks = {name};
        }
    } else if (!others.empty()) {
        labels.emplace_back(general).subtasks = others;
    }
    return labels;
}

void read_tps_solutions(Problem& problem, const Yaml& json) {
    for (const auto& [name, entry] : json.entries()) {
        check_task_keys(problem, entry, "verdict except");
        const fs::path path = task_path(problem.submissions, name, line_of(entry));
        std::vector<SubtaskLabel> labels = tps_labels(problem, entry);
        if (!fs::is_regular_file(path)) {
            problem.remarks.push_back(
                {.code = "no-effect",
                 .message = fmt::format("there is no file solution/{}", printable_line(name)),
                 .hint = "Add it, or remove this entry.",
                 .file = entry.file(),
                 .line = entry.line()});
            continue;
        }
        const std::string word = entry.at("verdict").text();
        const std::string other = word == "correct" || word == "model_solution" ? "mostly_correct" : word;
        const bool is_accepted = std::ranges::all_of(labels, &SubtaskLabel::full_score);
        problem.solutions.push_back(
            {.label = is_accepted ? "accepted" : other, .path = path, .subtask_labels = std::move(labels)});
    }
}

fs::path tps_model_solution(const Problem& problem, const Yaml& json) {
    for (const auto& [name, entry] : json.entries()) {
        if (entry.at("verdict").text() == "model_solution") {
            return task_source(problem.directory, "solution/" + name, line_of(entry));
        }
    }
    return {};
}

void include_tps_graders(Problem& problem, const Yaml& json) {
    const std::string stem = text_or(json, "grader_name", "grader");
    if (stem != "grader" && stem != "stub") {
        line_of(json.at("grader_name")).refuse_feature("a grader of another name", "Call it grader or stub.");
    }
    for (const char* folder : {"cpp", "java", "pas", "py"}) {
        const fs::path grader = problem.directory / "grader" / folder / fmt::format("{}.{}", stem, folder);
        if (!fs::is_regular_file(grader)) {
            continue;
        }
        const std::string language = problem.languages.emplace_back(language_code_by_name(grader));
        for (const fs::path& file : files_in(grader.parent_path())) {
            const bool is_unit = file.extension() == grader.extension() && language != "cpp" &&
                                 file.stem() != problem.module_name;
            if (file == grader || is_unit || file.extension() == ".h" || file.extension() == ".hpp") {
                problem.included_files[language][file.filename()] = read_text_file(file);
            }
        }
    }
    if (problem.languages.empty()) {
        refuse_package(problem.manifest(),
                       fmt::format("the task has a grader, but no file grader/cpp/{}.cpp or the like", stem),
                       R"(Add it, or add "has_grader": false.)");
    }
}

fs::path required_tps_program(const Problem& problem, const std::string& stem, std::string_view key) {
    fs::path source = program_named(problem.directory, stem);
    if (source.empty()) {
        refuse_package(problem.manifest(), fmt::format("there is no file {}.cpp", stem),
                       fmt::format(R"(Add it, or add "{}": false.)", key));
    }
    return source;
}

// Each task brings its own copy of TPS's scripts, and those from before has_checker always run the checker.
bool always_runs_checker(const fs::path& task) {
    const fs::path settings = task / "scripts/internal/problem_data.sh";
    return fs::exists(task / "scripts/internal/invoke_test.sh") && fs::exists(task / "checker/checker.cpp") &&
           (!fs::is_regular_file(settings) || !contains(read_file(settings), "HAS_CHECKER"));
}

// A task says so in its settings for CMS, or only by having changed the script that starts its solutions.
bool talks_on_standard_streams(const fs::path& task, const Yaml& json) {
    const fs::path script = task / communication_script;
    return text_or(json, "user_io", "") == "std_io" ||
           contains(text_or(json, "task_type_params", ""), "std_io") ||
           (fs::is_regular_file(script) &&
            contains(replace_each(read_file(script), {{" ", ""}, {"\"", ""}}), "<${pipe_mgr2sol"));
}

void read_tps_programs(Problem& problem, const Yaml& json) {
    constexpr std::uint64_t most_processes = 64;
    const Yaml type = json.at("type");
    const std::vector<std::string> types{"Batch", "Communication", "OutputOnly", "TwoSteps"};
    if (std::ranges::count(types, type.text()) == 0) {
        line_of(type).refuse_feature(fmt::format("the type \"{}\"", printable_line(type.text())),
                                     suggest(type.text(), types));
    }
    problem.submit_answer = type.text() == "OutputOnly";
    problem.has_two_steps = type.text() == "TwoSteps";
    problem.interactive = type.text() == "Communication";
    if (flag_or(json, "has_grader", !problem.submit_answer)) {
        include_tps_graders(problem, json);
    }
    if (flag_or(json, "has_manager", problem.interactive) != problem.interactive) {
        line_of(json.at("has_manager"))
            .refuse_feature("a manager without the type Communication, or that type without one,",
                            "Remove has_manager.");
    }
    problem.checker = problem.interactive ? "custom" : "lines";
    if (problem.interactive) {
        const std::optional<Yaml> count = json.find("num_processes");
        problem.manager = Manager{.source = required_tps_program(problem, "grader/manager", "has_manager"),
                                  .processes = count ? count->whole_number(1, most_processes) : 1};
        // Older scripts, like CMS, give a lone process no index, and graders count their arguments.
        problem.manager->solution_gets_index =
            problem.manager->processes > 1 || fs::exists(problem.directory / communication_script);
        problem.manager->solution_opens_fifos = !talks_on_standard_streams(problem.directory, json);
    }
    if (flag_or(json, "has_checker", !problem.interactive || always_runs_checker(problem.directory))) {
        problem.checker = "custom";
        problem.checker_protocol = Protocol::cms;
        problem.output_validators = {required_tps_program(problem, "checker/checker", "has_checker")};
    }
}

}  // namespace

void read_tps_task(Problem& problem) {
    problem.own_manifest = problem.directory / "problem.json";
    problem.submissions = problem.directory / "solution";
    const Yaml json = load_tps_json(problem, "problem.json");
    check_task_keys(problem, json, tps_keys);
    if (const std::optional<Yaml> type = json.find("score_type"); type && type->text() != "GroupMin") {
        line_of(*type).refuse_feature(fmt::format("the score type {}", printable_line(type->text())),
                                      "Use GroupMin, by which TPS scores each subtask.");
    }
    problem.module_name = json.at("name").text();
    problem.name = text_or(json, "title", problem.module_name);
    problem.limits.time = time_limit_in(json.at("time_limit"));
    problem.limits.memory = memory_limit_in(json.at("memory_limit"));
    read_tps_programs(problem, json);
    const fs::path listed = problem.directory / "solutions.json";
    const Yaml solutions = fs::exists(listed) ? Yaml::load(listed) : Yaml::parse("{}", listed);
    read_tps_tests(problem, tps_model_solution(problem, solutions));
    read_tps_solutions(problem, solutions);
    problem.statement = first_file_of(problem.directory / "statement",
                                      "index.md statement.md statement.tex index.pdf statement.pdf");
    problem.editorial = first_file_of(problem.directory / "editorial", "index.md");
    attach_folder(problem, problem.directory / "public");
    problem.attachments.erase("files");  // TPS's own list of them
}

}  // namespace judge::package
