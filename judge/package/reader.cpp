#include "judge/package/reader.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/text.hpp"
#include "judge/package/judge_yaml.hpp"
#include "judge/package/names.hpp"
#include "judge/package/near_miss.hpp"
#include "judge/package/output_validator.hpp"
#include "judge/package/problem_yaml.hpp"
#include "judge/package/test_data.hpp"
#include "judge/package/yaml.hpp"

namespace judge::package {
namespace {

bool holds_files(const fs::path& folder) {
    return fs::is_directory(folder) && !list_files(folder, is_ignored_name, most_package_files).empty();
}

// Text before PDF, and English before other languages.
fs::path find_statement(const fs::path& folder) {
    const std::vector<fs::path> files =
        fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>();
    for (const char* extension : {".md", ".tex", ".pdf"}) {
        for (const char* start : {"problem.en.", "problem."}) {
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

void read_included_files(Problem& problem) {
    const fs::path folder = problem.directory / "include";
    if (!fs::is_directory(folder)) {
        return;
    }
    for (const fs::path& file : list_files(folder, is_ignored_name, most_package_files)) {
        const fs::path language = *file.begin();
        if (file != language) {
            const std::string bytes = read_file(folder / file);
            problem.included_files[language][file.lexically_relative(language)] =
                replace_each(is_dressed_text(bytes) ? plain_text(bytes) : bytes, problem.constants);
        }
    }
}

Problem read_directory(const fs::path& directory) {
    if (!is_provided(directory / "problem.yaml")) {
        refuse_package(directory, "this directory has no problem.yaml, so it is not a problem package",
                       "Give the package's top directory, or a bundled problem from `judge list`.");
    }
    Problem problem;
    problem.directory = fs::canonical(directory);
    problem.id = problem.directory.filename();
    read_problem_yaml(problem);
    for (const char* folder : {"output_validators", "static_validator"}) {
        if (holds_files(problem.directory / folder)) {
            refuse_unsupported(problem.directory / folder,
                               "a package's own " + replace_all(folder, "_", " "));
        }
    }
    find_output_validator(problem);
    read_judge_yaml(problem);
    problem.statement = find_statement(problem.directory / "statement");
    read_included_files(problem);
    read_tests(problem);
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
        return read_directory(directory);
    } catch (const std::system_error& error) {
        refuse_package(directory, fmt::format("cannot read the package: {}", error.what()),
                       "Check that you may read all of its files.");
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
        return read_package(path);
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
        return read_package(path);
    }
    if (!fs::exists(path, unusable)) {
        refuse_as_unknown(name, known);
    }
    const bool is_archive = path.extension() == ".zip" || path.extension() == ".kpp";
    throw InputError({.code = is_archive ? "unsupported-package" : "unknown-problem",
                      .message = "this is a file, and a problem is a bundled id or a directory",
                      .hint = is_archive ? "Unpack the archive, and give the directory."
                                         : "The problem comes first, as in `judge grade kings solution.cpp`.",
                      .file = path});
}

}  // namespace judge::package
