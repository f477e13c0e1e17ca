#include "judge/package/cms/cms.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/cms/cms_solutions.hpp"
#include "judge/package/cms/cms_tests.hpp"
#include "judge/package/olympiad/task_files.hpp"
#include "judge/package/settings.hpp"

namespace judge::package {
namespace {

constexpr std::string_view cms_keys =
    "name nome_breve title nome time_limit timeout memory_limit memlimit n_input infile outfile output_only "
    "total_value "
    "score_type score_type_parameters num_processes user_io output_only_testcases output_optional_testcases "
    // These are about the contest or the statement.
    "primary_language public_testcases risultati score_mode score_precision feedback_level version "
    "difficulty syllabuslevel "
    "token_mode token_max_number token_min_interval token_gen_initial token_gen_number token_gen_interval "
    "token_gen_max "
    "token_initial token_total token_gen_time token_max max_submission_number max_user_test_number "
    "min_submission_interval min_user_test_interval controller_time_limit controller_wall_time_limit "
    "controller_memory_limit controller_process_limit interactive_concurrent";

void refuse_unsupported_cms(const Problem& problem, const Yaml& yaml) {
    const auto refuse_file = [](const fs::path& file, std::string_view feature, const char* hint) {
        if (!file.empty()) {
            TaskLine{.file = file}.refuse_feature(feature, hint);
        }
    };
    refuse_file(
        first_file_of(problem.directory, "managers/generator.py managers/generator.cpp managers/checker.py"),
        "a task for Terry, which makes a new input for each attempt,",
        "Write its tests out, and give it a checker for CMS.");
    refuse_file(program_named(problem.directory, "check/controller cor/controller"),
                "task-maker's controller, which starts a solution's processes itself,",
                "Write it as check/manager.cpp, with num_processes.");
    if (first_file_of(problem.directory, "gen/GEN gen/cases.gen input/input0.txt").empty()) {
        refuse_file(first_file_of(problem.directory, "gen/gen.toml"), "task-maker's gen.toml",
                    "Run task-maker once, which writes the tests out.");
    }
    for (const char* key : {"output_only_testcases", "output_optional_testcases"}) {
        if (const std::optional<Yaml> mixed = yaml.find(key); mixed && !mixed->text().empty()) {
            line_of(*mixed).refuse_feature("a task that takes both a program and outputs",
                                           "Split it into two tasks.");
        }
    }
}

void read_cms_limits(Problem& problem, const Yaml& yaml) {
    const std::optional<Yaml> time = find_any(yaml, {"time_limit", "timeout"});
    const std::optional<Yaml> memory = find_any(yaml, {"memory_limit", "memlimit"});
    // CMS then sets no limit at all. In an output-only task they bind only the solutions that write the
    // outputs.
    problem.assumed = {.time_limit = !time && !problem.submit_answer,
                       .memory_limit = !memory && !problem.submit_answer};
    problem.limits.time = time ? time_limit_in(*time) : problem.limits.validation_time;
    problem.limits.memory = memory ? memory_limit_in(*memory) : problem.limits.memory;
}

// Only a key without a value means the standard stream, which is the default in task.yaml.orig alone.
void read_cms_files(Problem& problem, const Yaml& yaml) {
    const bool is_task_makers = problem.manifest().extension() == ".orig";
    problem.input_file = is_task_makers ? "" : "input.txt";
    problem.output_file = is_task_makers ? "" : "output.txt";
    for (const auto& [key, value] : yaml.entries()) {
        if (key == "infile" || key == "outfile") {
            const std::string name = value.is_null() ? "" : value.text();
            const bool is_input = key == "infile";
            (is_input ? problem.input_file : problem.output_file).clear();
            blame_key(value, [&] { use_files(problem, is_input ? name : "", is_input ? "" : name); });
        }
    }
}

void include_cms_graders(Problem& problem, std::string_view stem) {
    for (const fs::path& grader : sources_named(problem.submissions, stem)) {
        const std::string language = language_code_by_name(grader);
        if (language.empty()) {
            continue;
        }
        problem.languages.push_back(language);
        std::map<std::string, std::string>& files = problem.included_files[language];
        files[grader.filename()] = read_text_file(grader);
        for (const fs::path& file : files_in(problem.submissions)) {
            const bool is_header = file.extension() == ".h" || file.extension() == ".hpp";
            if (language == "pascal" ? file.native().ends_with("lib.pas")
                                     : is_header && (language == "c" || language == "cpp")) {
                files[file.filename()] = read_text_file(file);
            }
        }
    }
}

void read_cms_manager(Problem& problem, const Yaml& yaml, const fs::path& source) {
    constexpr std::uint64_t most_processes = 64;
    include_cms_graders(problem, "stub");
    const std::optional<Yaml> count = yaml.find("num_processes");
    const bool has_fifos_by_default =
        !problem.included_files.empty() && problem.manifest().extension() != ".orig";
    const std::string way = text_or(yaml, "user_io", has_fifos_by_default ? "fifo_io" : "std_io");
    if (way != "fifo_io" && way != "std_io") {
        yaml.at("user_io").refuse(fmt::format("user_io cannot be \"{}\"", printable_line(way)),
                                  "Use fifo_io or std_io.");
    }
    const std::size_t processes = count ? count->whole_number(1, most_processes) : 1;
    problem.manager = Manager{.source = source,
                              .processes = processes,
                              .solution_opens_fifos = way == "fifo_io",
                              .solution_gets_index = processes > 1};
    problem.interactive = true;
    problem.checker = "custom";
}

void read_cms_batch(Problem& problem, const Yaml& yaml) {
    include_cms_graders(problem, "grader");
    read_cms_files(problem, yaml);
    problem.checker = "lines";
    if (const fs::path checker = program_named(problem.directory, "check/checker cor/correttore");
        !checker.empty()) {
        problem.checker = "custom";
        problem.checker_protocol = Protocol::cms;
        problem.output_validators = {checker};
    }
}

void find_cms_statement(Problem& problem) {
    for (const char* folder : {"statement", "testo"}) {
        for (const char* ending : {".md", ".tex", ".pdf"}) {
            for (const char* stem : {"english", "statement", "testo", "italian"}) {
                if (problem.statement.empty()) {
                    problem.statement = first_file_of(problem.directory / folder, std::string(stem) + ending);
                }
            }
        }
    }
}

}  // namespace

void read_cms_task(Problem& problem) {
    const bool has_original = fs::exists(problem.directory / "task.yaml.orig");
    problem.own_manifest = problem.directory / (has_original ? "task.yaml.orig" : "task.yaml");
    problem.submissions = problem.directory / "sol";
    const Yaml yaml = Yaml::load(problem.manifest());
    if (yaml.entries().empty()) {
        refuse_package(problem.manifest(), "this file is empty",
                       "Give the task's name, its limits, infile and outfile.");
    }
    refuse_unsupported_cms(problem, yaml);
    check_task_keys(problem, yaml, cms_keys);
    problem.module_name = text_or(yaml, "name", text_or(yaml, "nome_breve", ""));
    problem.name = text_or(yaml, "title", text_or(yaml, "nome", problem.id));
    const bool is_output_only = flag_or(yaml, "output_only", false);
    if (const fs::path manager = program_named(problem.directory, "check/manager cor/manager");
        !manager.empty() && !is_output_only) {
        read_cms_manager(problem, yaml, manager);
    } else {
        read_cms_batch(problem, yaml);
    }
    problem.submit_answer = is_output_only;
    read_cms_limits(problem, yaml);
    const std::vector<fs::path> official = sources_named(problem.submissions, "solution soluzione");
    read_cms_tests(problem, yaml, official.empty() ? fs::path() : official.front());
    read_cms_solutions(problem);
    find_cms_statement(problem);
    attach_folder(problem, problem.directory / "att");
}

}  // namespace judge::package
