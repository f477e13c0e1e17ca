#include "judge/package/reader.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstring>

#include "checkers/check.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/package/icpc/audits_yaml.hpp"
#include "judge/package/icpc/data/test_data.hpp"
#include "judge/package/icpc/domjudge.hpp"
#include "judge/package/icpc/judge_yaml.hpp"
#include "judge/package/icpc/leniency.hpp"
#include "judge/package/icpc/limits_yaml.hpp"
#include "judge/package/icpc/programs.hpp"
#include "judge/package/icpc/text_links.hpp"
#include "judge/package/loose/loose.hpp"
#include "judge/package/names.hpp"
#include "judge/package/near_miss.hpp"
#include "judge/package/olympiad/formats.hpp"
#include "judge/package/polygon/polygon.hpp"

namespace judge::package {
namespace {

// Text before PDF, and English before other languages.
fs::path find_document(const fs::path& folder, const std::string& stem) {
    const std::vector<fs::path> files =
        fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>();
    for (const char* extension : {".md", ".tex", ".pdf"}) {
        for (const std::string& start : {stem + ".en.", stem + "."}) {
            const auto found = std::ranges::find_if(files, [&](const fs::path& file) {
                return file.extension() == extension && file.filename().native().starts_with(start) &&
                       fs::is_regular_file(file);
            });
            if (found != files.end()) {
                return *found;
            }
        }
    }
    return {};
}

void read_statement(Problem& problem) {
    for (const char* folder : {"statement", "problem_statement", ""}) {
        if (problem.statement.empty()) {
            problem.statement = find_document(problem.directory / folder, "problem");
        }
    }
    problem.editorial = find_document(problem.directory / "solution", "solution");
    // The legacy format keeps the name there.
    if (problem.name == problem.id && problem.statement.extension() == ".tex") {
        const std::string text = plain_text(read_file(problem.statement, kibibytes(64)));
        for (const auto& [opening, closing] :
             {std::pair{R"(\problemname{)", "}\n"}, {"plainproblemname:", "\n"}}) {
            if (const std::size_t place = text.find(opening); place != std::string::npos) {
                const std::string_view rest = std::string_view(text).substr(place + std::strlen(opening));
                const std::string_view name = trimmed(rest.substr(0, rest.find_first_of(closing)));
                problem.name = name.empty() ? problem.name : name;
            }
        }
    }
}

void set_checker_arguments(Problem& problem, const Manifest& manifest) {
    problem.checker_arguments = manifest.validator_flags;
    if (problem.output_validators.empty()) {
        if (const auto error = checkers::argument_error(problem.checker, problem.checker_arguments)) {
            refuse_package(problem.directory / "problem.yaml", "validator_flags: " + *error,
                           R"(Write them like "float_tolerance 1e-6", or add "validation: custom".)");
        }
    }
}

void read_included_files(Problem& problem, bool processes_are_stated) {
    const fs::path folder = problem.directory / "include";
    if (!fs::is_directory(folder)) {
        return;
    }
    for (const fs::path& file : list_files(folder, is_ignored_name, most_package_files)) {
        const fs::path language = *file.begin();
        if (file != language) {
            const std::string bytes = read_file(folder / file);
            require_mark_on_wide_text(bytes, folder / file);
            problem.included_files[language][file.lexically_relative(language)] =
                replace_each(without_bom_or_crlf(bytes), problem.constants);
            // A driver that runs the submission several times starts a process for each.
            if (!processes_are_stated && (contains(bytes, "fork(") || contains(bytes, "subprocess"))) {
                problem.forking_drivers.push_back(file.lexically_relative(language));
            }
        }
    }
}

Problem read_directory(const fs::path& directory) {
    const bool has_yaml = is_provided(directory / "problem.yaml");
    if (!has_yaml && !fs::exists(directory / domjudge_settings)) {
        refuse_package(directory,
                       "this directory has no problem.yaml or problem.xml, nor the task.yaml, problem.json, "
                       "config.yaml or init.yml of an olympiad task, so it is not a problem package",
                       "Give the package's top directory, or a bundled problem from `judge list`.");
    }
    Problem problem;
    problem.directory = fs::canonical(directory);
    problem.name = problem.id = problem.directory.filename();
    check_for_links_as_text(problem);
    Manifest manifest;
    if (has_yaml) {
        manifest = read_problem_yaml(problem);
    } else {
        problem.format = PackageFormat::legacy;
        read_limits(problem, std::nullopt, {});
    }
    read_domjudge_files(problem, manifest);
    find_programs(problem, manifest);
    const JudgeYaml settings = read_judge_yaml(problem);
    set_checker_arguments(problem, manifest);
    read_statement(problem);
    read_included_files(problem, settings.states_processes);
    read_tests(problem, manifest);
    choose_protocol(problem, settings.checker_protocol);
    read_audits(problem);
    remark_on_unknown_languages(problem);
    remark_on_outside_links(problem);
    return problem;
}

[[noreturn]] void refuse_as_unknown(std::string_view name, const std::vector<std::string>& known) {
    throw InputError({.code = "unknown-problem",
                      .message = fmt::format("there is no problem or directory \"{}\"", name),
                      .hint = suggest(name, known)});
}

}  // namespace

Problem read_package(const fs::path& directory) {
    try {
        if (const std::optional<PackageFormat> format = olympiad_format_of(directory)) {
            return read_olympiad_task(directory, *format);
        }
        const bool is_polygon =
            fs::exists(directory / "problem.xml") && !fs::exists(directory / "problem.yaml");
        return is_polygon ? read_polygon(directory) : read_directory(directory);
    } catch (const std::system_error& error) {
        refuse_package(directory, fmt::format("cannot read the package: {}", error.what()),
                       "Check that you may read all of its files.");
    }
}

Problem read_package_or_tests(const fs::path& directory) {
    try {
        return holds_loose_tests(directory) ? read_loose_tests(directory) : read_package(directory);
    } catch (const std::system_error& error) {
        refuse_package(directory, fmt::format("cannot read the tests: {}", error.what()),
                       "Check that you may read all of the files.");
    }
}

std::vector<Problem> read_all_packages(const fs::path& parent) {
    if (!fs::is_directory(parent)) {
        throw JudgeError({.code = "broken-installation",
                          .message = "the bundled problems are missing",
                          .hint = "Install judge again; the program does not work copied on its own.",
                          .file = parent});
    }
    std::vector<Problem> problems;
    for (const fs::path& directory : sorted_entries(parent)) {
        if (fs::exists(directory / "problem.yaml")) {
            problems.push_back(read_package(directory));
        }
    }
    return problems;
}

Problem find_problem(std::string_view name, const fs::path& bundled) {
    std::error_code unusable;
    const fs::path path = name;
    const bool is_word = !is_ignored_name(name);
    if (is_word && fs::exists(bundled / lower_case(name) / "problem.yaml", unusable)) {
        if (fs::exists(path / "problem.yaml", unusable) && !fs::equivalent(path, bundled / name, unusable)) {
            spdlog::warn("using the bundled problem {0}; write ./{0} for the directory here", name);
        }
        return read_package(bundled / lower_case(name));
    }
    if (fs::exists(path / "problem.yaml", unusable) || (!is_word && fs::is_directory(path, unusable))) {
        return read_package_or_tests(path);
    }
    std::vector<std::string> known;
    for (Problem& problem : read_all_packages(bundled)) {
        if (std::ranges::find(problem.aliases, name) != problem.aliases.end()) {
            return std::move(problem);
        }
        known.push_back(problem.id);
        known.insert(known.end(), problem.aliases.begin(), problem.aliases.end());
    }
    if (fs::is_directory(path, unusable)) {
        return read_package_or_tests(path);
    }
    if (!fs::exists(path, unusable)) {
        refuse_as_unknown(name, known);
    }
    throw InputError(
        {.code = "unknown-problem",
         .message = "this is a file, and a problem is a bundled id, a directory, a .zip or a .kpp",
         .hint = "The problem comes first, as in `judge grade kings solution.cpp`.",
         .file = path});
}

}  // namespace judge::package
