#include "judge/package/hydro/hydro.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/hydro/hydro_tests.hpp"
#include "judge/package/olympiad/task_files.hpp"
#include "judge/package/settings.hpp"

namespace judge::package {
namespace {

constexpr std::string_view hydro_config_names = "config.yaml config.yml";
constexpr std::string_view hydro_keys =
    "type subType target score time memory filename checker_type checker interactor manager validator "
    "num_processes "
    "user_extra_files judge_extra_files detail answers redirect cases subtasks langs multi_pass "
    "time_limit_rate memory_limit_rate";

void refuse_unsupported_hydro(const fs::path& folder, const Yaml& config) {
    const std::vector<std::string> types{"default", "interactive", "communication", "submit_answer"};
    if (const std::string type = text_or(config, "type", "default"); std::ranges::count(types, type) == 0) {
        line_of(config.at("type"))
            .refuse_feature(fmt::format("the type \"{}\"", printable_line(type)),
                            "Only programs and outputs are judged here. " + suggest(type, types));
    }
    for (const auto& [key, feature] :
         {std::pair{"multi_pass", "Hydro's multi_pass"}, {"redirect", "taking another problem's tests"}}) {
        if (const std::optional<Yaml> value = config.find(key);
            value && !value->text().empty() && value->text() != "0") {
            line_of(*value).refuse_feature(feature, "Write the problem as an ICPC package of its own.");
        }
    }
    for (const char* key : {"time_limit_rate", "memory_limit_rate"}) {
        if (const std::optional<Yaml> rates = config.find(key); rates && !rates->entries().empty()) {
            line_of(*rates).refuse_feature("a limit for each language",
                                           "Remove this key, to give every language the same.");
        }
    }
    if (first_file_of(folder, hydro_config_names).empty() && fs::exists(folder / "config.ini")) {
        TaskLine{.file = folder / "config.ini"}.refuse_feature(
            "Vijos's config.ini", "List the tests under \"cases\" in a config.yaml.");
    }
}

// Hydro brings testlib.h itself, so its problems often lack it.
fs::path hydro_program(const Problem& problem, const fs::path& folder, const Yaml& entry) {
    const Yaml name = entry.is_map() ? entry.at("file") : entry;
    if (!contains(name.text(), ".")) {
        line_of(name).refuse_feature(
            fmt::format("Hydro's own copy of the checker \"{}\"", printable_line(name.text())),
            "Put its source and testlib.h beside this file, and name the source here.");
    }
    fs::path source = task_source(folder, name.text(), line_of(name));
    const std::string text = read_text_file(source);
    const bool includes_testlib = contains(text, "\"testlib.h\"") || contains(text, "<testlib.h>");
    if (includes_testlib && !fs::exists(folder / "testlib.h") &&
        !fs::exists(problem.directory / "testlib.h")) {
        name.refuse(fmt::format("{} needs testlib.h, which Hydro supplies and this problem lacks",
                                printable_line(name.text())),
                    "Put a copy of testlib.h beside it; the judge does not bring one.");
    }
    if (contains(text, "\"score(") || contains(text, "\"status(")) {
        line_of(name).refuse_feature("a score(…) or status(…) in a checker's message",
                                     "Give partial scores with quitp.");
    }
    return source;
}

void read_hydro_checker(Problem& problem, const fs::path& folder, const Yaml& config) {
    static const std::map<std::string, Protocol> protocols{
        {"testlib", Protocol::testlib}, {"kattis", Protocol::icpc}, {"hustoj", Protocol::hustoj},
        {"lemon", Protocol::lemon},     {"qduoj", Protocol::qduoj}, {"syzoj", Protocol::syzoj}};
    const std::string type = text_or(config, "checker_type", "default");
    if (type == "default" || type == "strict") {
        problem.checker = type == "strict" ? "lines" : "exact";
        problem.checker_arguments = split(type == "strict" ? "exact_spacing" : "", " ");
        return;
    }
    if (!protocols.contains(type)) {
        line_of(config.at("checker_type"))
            .refuse_feature(
                fmt::format("the checker type \"{}\"", printable_line(type)),
                suggest(type, split("default strict testlib kattis hustoj lemon qduoj syzoj", " ")));
    }
    problem.checker = "custom";
    problem.checker_protocol = protocols.at(type);
    problem.output_validators = {hydro_program(problem, folder, config.at("checker"))};
    const std::string source = read_text_file(problem.checker_place());
    if (type == "kattis" && contains(source, "score.txt")) {
        line_of(config.at("checker"))
            .refuse_feature("a Kattis checker's score.txt, which Hydro reads in its own way,",
                            "Use a testlib checker with quitp.");
    }
    if (type == "syzoj" ? contains(source, "\"code\"") : contains(source, "\"user_code\"")) {
        line_of(config.at("checker"))
            .refuse_feature("a checker that reads the submitted code", "Have it judge the output alone.");
    }
}

void read_hydro_programs(Problem& problem, const fs::path& folder, const Yaml& config) {
    constexpr std::uint64_t most_processes = 64;
    const std::string type = text_or(config, "type", "default");
    problem.submit_answer = type == "submit_answer";
    problem.interactive = type == "interactive" || type == "communication";
    problem.points_are_shares = true;
    problem.checker = "custom";
    if (type == "interactive") {
        problem.interactor = hydro_program(problem, folder, config.at("interactor"));
        problem.checker_protocol = Protocol::testlib;
    } else if (type == "communication") {
        problem.manager = Manager{.source = hydro_program(problem, folder, config.at("manager")),
                                  .processes = config.at("num_processes").whole_number(1, most_processes),
                                  .solution_opens_fifos = false,
                                  .solution_gets_index = true,
                                  .time_is_summed = false};
    } else {
        read_hydro_checker(problem, folder, config);
    }
    if (const std::string name = text_or(config, "filename", ""); !name.empty() && type == "default") {
        blame_key(config.at("filename"), [&] { use_files(problem, name + ".in", name + ".out"); });
    }
    if (const std::optional<Yaml> validator = config.find("validator")) {
        problem.input_validators = {hydro_program(problem, folder, *validator)};
    }
}

void include_hydro_headers(Problem& problem, const fs::path& folder, const Yaml& list) {
    for (const Yaml& name : list.items()) {
        const fs::path file = task_file(folder, name.text(), line_of(name));
        if (file.extension() != ".h" && file.extension() != ".hpp") {
            line_of(name).refuse_feature(
                fmt::format("giving {} to each submission", printable_line(name.text())),
                "Only headers can be given. Move a grader's code into the header that submissions include.");
        }
        for (const char* language : {"c", "cpp"}) {
            problem.included_files[language][file.filename()] = read_text_file(file);
        }
    }
}

// Hydro's names are like "cc.cc14o2" and "py.py3".
void read_hydro_languages(Problem& problem, const Yaml& list) {
    for (const std::string& name : list.texts()) {
        const std::string code = language_code_by_name("source." + name.substr(0, name.find('.')));
        if (!code.empty() && std::ranges::count(problem.languages, code) == 0) {
            problem.languages.push_back(code);
        }
    }
}

void read_hydro_texts(Problem& problem) {
    if (const fs::path file = problem.directory / "problem.yaml"; fs::exists(file)) {
        problem.name = text_or(Yaml::load(file), "title", problem.name);
    }
    problem.statement = first_file_of(problem.directory, "problem_en.md problem.md problem_zh.md");
    for (const fs::path& file : files_in(problem.directory)) {
        if (problem.statement.empty() && file.filename().native().starts_with("problem_") &&
            file.extension() == ".md") {
            problem.statement = file;
        }
    }
    attach_folder(problem, problem.directory / "additional_file");
}

}  // namespace

bool has_hydro_config(const fs::path& folder) {
    const fs::path file = first_file_of(folder, hydro_config_names);
    if (file.empty()) {
        return false;
    }
    // By its text, so that a mistake in Hydro's file is reported, and one in another program's is not.
    const std::string text = "\n" + plain_text(read_file(file, mebibytes(1)));
    return std::ranges::any_of(split("time memory subtasks cases checker_type interactor filename", " "),
                               [&](const std::string& key) { return contains(text, "\n" + key + ":"); });
}

void read_hydro_task(Problem& problem) {
    const bool is_whole =
        fs::is_directory(problem.directory / "testdata") && !has_hydro_config(problem.directory);
    const fs::path folder = is_whole ? problem.directory / "testdata" : problem.directory;
    const fs::path file = first_file_of(folder, hydro_config_names);
    problem.own_manifest = file.empty() ? folder / "config.yaml" : file;
    const Yaml config = file.empty() ? Yaml::parse("{}", problem.manifest()) : Yaml::load(file);
    refuse_unsupported_hydro(folder, config);
    check_task_keys(problem, config, hydro_keys);
    read_hydro_programs(problem, folder, config);
    if (const std::optional<Yaml> extra = config.find("user_extra_files")) {
        include_hydro_headers(problem, folder, *extra);
    }
    if (const std::optional<Yaml> languages = config.find("langs")) {
        read_hydro_languages(problem, *languages);
    }
    read_hydro_tests(problem, folder, config);
    read_hydro_texts(problem);
    list_customary_solutions(problem, folder, "std");
}

}  // namespace judge::package
