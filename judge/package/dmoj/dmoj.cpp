#include "judge/package/dmoj/dmoj.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/dmoj/dmoj_tests.hpp"
#include "judge/package/olympiad/task_files.hpp"

namespace judge::package {
namespace {

constexpr std::string_view dmoj_keys =
    "archive test_cases pretest_test_cases checker points in out generator generator_args generator_in "
    "signature_grader "
    "interactive custom_judge output_limit_length output_prefix_length binary_data wall_time_factor "
    "short_circuit unbuffered "
    "symlinks hints";
constexpr const char* bridging_hint =
    "Write it as a program of its own, and name that with \"checker: {name: bridged, args: {files: FILE, "
    "type: testlib}}\".";

// A checker or an interactor that is a program of its own.
fs::path read_bridged_program(Problem& problem, const Yaml& settings) {
    for (const char* key : {"args_format_string", "flags"}) {
        if (const std::optional<Yaml> own = settings.find(key); own && !own->one_or_more().empty()) {
            line_of(*own).refuse_feature(fmt::format("a program's own {}", key),
                                         "Remove this key, and have the program do without it.");
        }
    }
    const std::string type = text_or(settings, "type", "default");
    if (type != "default" && type != "testlib") {
        line_of(settings.at("type"))
            .refuse_feature(fmt::format("a program of the type \"{}\"", printable_line(type)),
                            "Use default or testlib.");
    }
    problem.checker = "custom";
    problem.checker_protocol = type == "testlib" ? Protocol::testlib : Protocol::dmoj;
    std::vector<fs::path> sources;
    for (const Yaml& name : settings.at("files").one_or_more()) {
        const fs::path file = task_file(problem.directory, name.text(), line_of(name));
        if (file.extension() == ".h" || file.extension() == ".hpp") {
            problem.header_folders.push_back(file.parent_path());
        } else {
            sources.push_back(task_source(problem.directory, name.text(), line_of(name)));
        }
    }
    if (sources.size() != 1) {
        line_of(settings.at("files"))
            .refuse_feature("a program of more or less than one source", "Name one source, and its headers.");
    }
    return sources.front();
}

std::vector<std::string> dmoj_float_arguments(const std::string& name, const Yaml& settings) {
    constexpr std::uint64_t usual_precision = 6;
    constexpr std::uint64_t finest_precision = 300;
    static const std::map<std::string, std::string> tolerances{{"default", "float_tolerance"},
                                                               {"absolute", "float_absolute_tolerance"},
                                                               {"relative", "float_relative_tolerance"}};
    const std::string named_mode = name == "floatsabs" ? "absolute" : "relative";
    const std::string mode = name == "floats" ? text_or(settings, "error_mode", "default") : named_mode;
    if (!tolerances.contains(mode)) {
        settings.at("error_mode")
            .refuse(fmt::format("error_mode cannot be \"{}\"", printable_line(mode)),
                    "Use default, absolute or relative.");
    }
    const std::optional<Yaml> precision = settings.find("precision");
    return {"ignore_blank_lines", tolerances.at(mode),
            fmt::format("1e-{}", precision ? precision->whole_number(0, finest_precision) : usual_precision)};
}

void read_dmoj_checker(Problem& problem, const Yaml& checker) {
    const std::string name = (checker.is_map() ? checker.at("name") : checker).text();
    const Yaml settings =
        (checker.is_map() ? checker.find("args") : std::nullopt).value_or(Yaml::parse("{}", checker.file()));
    if (contains(name, ".")) {
        line_of(checker).refuse_feature(
            fmt::format("the checker {}, a Python module for DMOJ's own judge,", printable_line(name)),
            bridging_hint);
    }
    if (name == "bridged") {
        problem.checker_arguments.clear();
        problem.output_validators = {read_bridged_program(problem, settings)};
    } else if (name == "floats" || name == "floatsabs" || name == "floatsrel") {
        problem.checker_arguments = dmoj_float_arguments(name, settings);
    } else if (name == "identical") {
        problem.checker_arguments = {"exact_spacing"};
    } else if (name != "standard") {
        line_of(checker).refuse_feature(fmt::format("DMOJ's checker \"{}\"", printable_line(name)),
                                        "Use standard, floats, floatsabs, floatsrel, identical or bridged.");
    }
}

// DMOJ includes the header for the submission, and keeps its main out of the way.
void read_signature_grader(Problem& problem, const Yaml& settings) {
    const auto text_of = [&](const char* key) {
        const Yaml name = settings.at(key);
        return read_text_file(task_file(problem.directory, name.text(), line_of(name)));
    };
    const std::string header = fs::path(settings.at("header").text()).filename();
    const std::string mark = "#define SIGNATURE_GRADER 1\n";
    problem.languages = {"c", "cpp"};
    for (const std::string& language : problem.languages) {
        problem.included_files[language] = {{header, text_of("header")},
                                            {"grader." + language, mark + text_of("entry")}};
    }
    problem.submission_prelude =
        fmt::format("{}#include \"{}\"\n{}#line 1\n", mark, header,
                    flag_or(settings, "allow_main", false) ? "" : "#define main main_of_the_submission\n");
}

}  // namespace

void read_dmoj_task(Problem& problem) {
    problem.own_manifest = problem.directory / "init.yml";
    const Yaml init = Yaml::load(problem.manifest());
    if (const std::optional<Yaml> grader = init.find("custom_judge")) {
        line_of(*grader).refuse_feature(
            fmt::format("the custom_judge {}, a Python module for DMOJ's own judge,",
                        printable_line(grader->text())),
            "Write it as a program of its own, and name that with \"interactive: {files: FILE, type: "
            "testlib}\".");
    }
    if (const std::optional<Yaml> links = init.find("symlinks"); links && !links->entries().empty()) {
        line_of(*links).refuse_feature("symlinks", "Have solutions use stdin and stdout.");
    }
    check_task_keys(problem, init, dmoj_keys);
    // DMOJ keeps the limits in its site's database.
    problem.limits.time = Seconds(2);
    problem.limits.memory = mebibytes(1024);
    problem.assumed = {.time_limit = true, .memory_limit = true};
    const std::optional<Yaml> output_limit = init.find("output_limit_length");
    problem.limits.output = output_limit
                                ? Bytes{output_limit->whole_number(1, mebibytes(largest_size_limit).count)}
                                : mebibytes(24);
    problem.checker = "lines";
    problem.checker_arguments = {"ignore_blank_lines"};
    if (const std::optional<Yaml> grader = init.find("signature_grader")) {
        read_signature_grader(problem, *grader);
    }
    if (const std::optional<Yaml> interactor = init.find("interactive");
        interactor && problem.included_files.empty()) {
        problem.interactive = true;
        problem.checker_arguments.clear();
        problem.interactor = read_bridged_program(problem, *interactor);
    } else if (const std::optional<Yaml> checker = init.find("checker")) {
        read_dmoj_checker(problem, *checker);
    }
    read_dmoj_tests(problem, init);
    problem.statement = first_file_of(problem.directory, "statement.md problem.md statement.pdf");
    problem.editorial = first_file_of(problem.directory, "editorial.md");
    list_customary_solutions(problem, problem.directory, "sol solution");
}

}  // namespace judge::package
