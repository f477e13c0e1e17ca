#include "judge/grading/run/package_program.hpp"

#include <algorithm>
#include <array>

#include "judge/base/diagnostic.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/grading/run/driver_module.hpp"
#include "judge/grading/run/other_versions.hpp"
#include "judge/grading/run/task_programs.hpp"
#include "judge/package/names.hpp"
#include "judge/package/polygon/polygon_languages.hpp"
#include "judge/package/testlib.hpp"
#include "judge/toolchain/source/entry_point.hpp"
#include "judge/toolchain/source/local_headers.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::grading {
namespace {

constexpr Bytes largest_source = mebibytes(16);

Program with_constants(const Problem& problem, Program program) {
    for (auto& [name, content] : program.files) {
        content = replace_each(std::move(content), problem.constants);
    }
    return program;
}

// In the legacy format a ".py" that does not say otherwise may be Python 2.
bool looks_like_python2(std::string_view source) {
    bool in_long_string = false;
    std::string code;
    for (const std::string_view whole_line : lines_of(source)) {
        const std::string_view line = trimmed(whole_line.substr(0, whole_line.find('#')));
        const std::string_view printed = line.starts_with("print ") ? trimmed(line.substr(6)) : "(";
        if (!in_long_string && !printed.starts_with('(') && !printed.starts_with('=')) {
            return true;
        }
        code.append(in_long_string ? "" : line).append("\n");
        const std::size_t quotes =
            line.size() - replace_all(replace_all(line, R"(""")", ""), "'''", "").size();
        in_long_string = in_long_string != (quotes % 6 != 0);
    }
    return std::ranges::any_of(std::array{"raw_input", "xrange"}, [&](const std::string& name) {
        return contains(code, name + "(") && !contains(code, name + " =") && !contains(code, "def " + name) &&
               !contains(code, name + "=") && !contains(source, "python3");
    });
}

// Only those that the program names, so that a change to another does not rebuild it.
bool add_named_headers(Program& program, const fs::path& folder) {
    const toolchain::Language& language = toolchain::language_named(program.language);
    bool added = false;
    for (const fs::path& file : sorted_entries(folder)) {
        const std::string name = file.filename();
        const auto names_it = [&](const auto& source) { return contains(source.second, name); };
        if (toolchain::is_header(language, file) && !program.files.contains(name) &&
            std::ranges::any_of(program.files, names_it) && fs::is_regular_file(file)) {
            program.files[name] = read_text_file(file);
            added = true;
        }
    }
    return added;
}

// A program is built apart from its package, so a header from a folder above it comes to lie beside it.
void add_headers_from_above(Program& program, const Problem& problem, const fs::path& folder) {
    std::map<std::string, std::string> headers;
    for (auto& [name, source] : program.files) {
        std::map<std::string, std::string> shorter;
        for (const std::string_view line : lines_of(source)) {
            const std::size_t start = line.find("\"../");
            if (!trimmed(line).starts_with('#') || !contains(line, "include") || start == std::string::npos) {
                continue;
            }
            const fs::path path = line.substr(start + 1, line.find('"', start + 1) - start - 1);
            const fs::path file = ((folder / name).parent_path() / path).lexically_normal();
            if (!program.files.contains(file.lexically_relative(folder)) &&
                is_beneath(file, problem.directory) && fs::is_regular_file(file)) {
                headers[file.filename()] = read_text_file(file);
                shorter['"' + path.native() + '"'] = '"' + file.filename().native() + '"';
            }
        }
        source = replace_each(std::move(source), shorter);
    }
    program.files.merge(headers);
}

toolchain::NameFilter ignored_names_of(const Problem& problem) {
    if (problem.is_legacy() || problem.format == PackageFormat::polygon || problem.is_olympiad_task()) {
        return toolchain::is_clutter;
    }
    return
        [](std::string_view name) { return toolchain::is_clutter(name) || package::is_ignored_name(name); };
}

bool lacks_testlib(const Program& program) {
    return toolchain::mentions(program, package::testlib_header) &&
           !program.files.contains(package::testlib_header);
}

bool is_installed(const std::string& language) {
    return toolchain::find_tool(toolchain::language_named(language).compiler).has_value();
}

// Authors write their Python for CPython, which is the newer, unless they say otherwise.
Program read_tool_sources(const Problem& problem, const fs::path& source) {
    const std::string declared = package::declared_language(problem, source);
    const std::string language = !declared.empty() && is_installed(declared) ? declared : "";
    Program program = toolchain::read_program(source, language, largest_source, ignored_names_of(problem));
    const auto asks_for_pypy = [](const auto& file) {
        return file.second.starts_with("#!") && contains(lines_of(file.second).front(), "pypy");
    };
    if (language.empty() && program.language == "pypy3" && is_installed("python3") &&
        std::ranges::none_of(program.files, asks_for_pypy)) {
        const bool is_module = program.files.contains("__init__.py") && program.files.contains("__main__.py");
        program.language = is_module ? "python3-module" : "python3";
    }
    return program;
}

// Their older Python is often of version 2, without saying so.
Program read_task_tool(const Problem& problem, const fs::path& source) {
    std::optional<Program> script = read_task_script(source, largest_source);
    Program program = script ? std::move(*script) : read_tool_sources(problem, source);
    if (language_code_of(program) == "python3" && looks_like_python2(program.files.begin()->second)) {
        program = toolchain::read_program(source, "python2", largest_source);
    }
    add_files_named_by_python(program, source.parent_path());
    toolchain::add_local_headers(program, source, largest_source, toolchain::HeaderReach::beside);
    return program;
}

// generators.yaml may give a generator as a list of files, which then lie in one folder. The first starts it.
Program read_listed_generator(const Problem& problem, const fs::path& name,
                              const std::vector<fs::path>& files) {
    Program program{.name = name.filename(),
                    .language = read_tool_sources(problem, files.front()).language,
                    .files = {},
                    .is_directory = true};
    for (const fs::path& file : files) {
        program.files[file.filename()] =
            without_bom_or_crlf(read_up_to(open_input(file, "source file").get(), largest_source));
    }
    if (!toolchain::language_named(program.language).main_class) {
        program.entry_point = files.front().filename();
    }
    return program;
}

Program read_own_files(const Problem& problem, const fs::path& source) {
    if (problem.generation && problem.generation->listed_generators.contains(source)) {
        return read_listed_generator(problem, source, problem.generation->listed_generators.at(source));
    }
    const bool has_scripts = fs::is_regular_file(source / "build") || fs::is_regular_file(source / "run");
    const auto read_sources = problem.is_olympiad_task() ? read_task_tool : read_tool_sources;
    Program program = has_scripts ? toolchain::read_scripts(source, largest_source, ignored_names_of(problem))
                                  : read_sources(problem, source);
    // A task's lone script is run as a directory too.
    if (program.is_directory && fs::is_directory(source)) {
        toolchain::add_other_files(program, source, largest_source, ignored_names_of(problem));
    }
    return program;
}

// What a submission of one file is called among the package's files. Empty to keep the judge's own name for
// it.
std::string name_among(const std::map<std::string, std::string>& included, const Program& submission,
                       const std::string& module_name) {
    const toolchain::Language& language = toolchain::language_named(submission.language);
    if (submission.is_directory || language.main_class) {
        return {};
    }
    if (driver_among(language, included)) {
        if (std::string wanted = file_wanted_by_driver(included, submission, module_name); !wanted.empty()) {
            return wanted;
        }
    }
    // The package's files may replace or include the submitted one, so here its own name matters. Only then,
    // as a name such as random.py hides a module.
    const std::string stem = fs::path(submission.name).stem();
    const bool is_named = language.gcc_shortcuts || std::ranges::any_of(included, [&](const auto& file) {
                              return file.first == submission.name || contains(file.second, stem);
                          });
    return is_named && toolchain::is_source(language, submission.name) ? submission.name : "";
}

}  // namespace

Program read_tool(const Problem& problem, const fs::path& source) {
    Program program = read_own_files(problem, source);
    if (toolchain::language_named(program.language).gcc_shortcuts) {
        add_headers_from_above(program, problem, program.is_directory ? source : source.parent_path());
    }
    std::vector<fs::path> folders = problem.header_folders;
    folders.insert(folders.begin(), source.parent_path());
    folders.insert(folders.end(), {problem.generators, bundled_data_directory() / "generators"});
    const auto adds_headers = [&](const fs::path& folder) {
        return fs::is_directory(folder) && add_named_headers(program, folder);
    };
    while (std::ranges::any_of(folders, adds_headers)) {
    }
    if (lacks_testlib(program) && toolchain::language_named(program.language).gcc_shortcuts) {
        if (const fs::path header = package::find_testlib(problem, source); !header.empty()) {
            program.files[package::testlib_header] = read_text_file(header);
        }
    }
    return with_constants(problem, std::move(program));
}

Program read_solution(const Problem& problem, const fs::path& source, std::string_view language) {
    if (std::optional<Program> script =
            problem.is_olympiad_task() ? read_task_script(source, largest_source) : std::nullopt) {
        return std::move(*script);
    }
    const std::string chosen =
        language.empty() ? package::declared_language(problem, source) : std::string(language);
    Program program = toolchain::read_program(source, chosen, largest_source, ignored_names_of(problem));
    if (language.empty() && (problem.is_legacy() || problem.is_olympiad_task()) && !program.is_directory &&
        language_code_of(program) == "python3" && looks_like_python2(program.files.begin()->second)) {
        program = toolchain::read_program(source, "python2", largest_source);
    }
    if (program.is_directory) {
        toolchain::add_other_files(program, source, largest_source, ignored_names_of(problem));
    } else if (problem.is_olympiad_task() && problem.included_files.empty()) {
        // Its own tools compile a solution where it lies. A task with a grader includes the headers anyway.
        toolchain::add_local_headers(program, source, largest_source, toolchain::HeaderReach::beside);
    }
    return with_included_files(problem, with_constants(problem, std::move(program)));
}

const std::string& language_code_of(const Program& program) {
    return toolchain::language_named(program.language).code;
}

Program with_included_files(const Problem& problem, Program submission) {
    add_task_macro(problem, submission);
    auto included = problem.included_files.find(language_code_of(submission));
    if (included == problem.included_files.end()) {
        included = problem.included_files.find("default");
    }
    if (included == problem.included_files.end()) {
        return submission;
    }
    const toolchain::Language& language = toolchain::language_named(submission.language);
    if (const std::string name = name_among(included->second, submission, problem.module_name);
        !name.empty()) {
        auto own = submission.files.extract(std::string(toolchain::lone_file_of(submission)));
        submission.files[name] = std::move(own.mapped());
    }
    for (auto& [name, content] : submission.files) {
        content.insert(0, toolchain::is_source(language, name) ? problem.submission_prelude : "");
    }
    const std::string own_start = toolchain::entry_point_of(submission);
    submission.is_directory = true;
    for (const auto& [name, content] : included->second) {
        // It also replaces a folder of its name, and a file with the name of one of its folders.
        std::erase_if(submission.files, [&path = name](const auto& file) {
            return file.first.starts_with(path + "/") || path.starts_with(file.first + "/");
        });
        submission.files[name] = content;
    }
    submission.entry_point = driver_among(language, included->second).value_or(own_start);
    return submission;
}

bool is_included_file(const Problem& problem, const std::string& name, const std::string& content) {
    return std::ranges::any_of(problem.included_files, [&](const auto& language) {
        return language.second.contains(name) && language.second.at(name) == content;
    });
}

toolchain::Executable build_or_blame(JudgeContext& context, const Program& program, const fs::path& source) {
    Program built = program;
    toolchain::Build build = build_in_any_version(context, built, limits_for_tools());
    if (!build.executable) {
        throw JudgeError(
            {.code = "package-program-failed",
             .message = "this program does not compile: " + build.compilation.failure,
             .hint = lacks_testlib(program) && contains(build.compilation.failure, package::testlib_header)
                         ? "Put testlib.h beside it; the judge does not bring a copy."
                         : "Mend it, or tell the problem's author.",
             .file = source});
    }
    // It changes the order of a Java set of enums, say, and a generator must print the same with any cache.
    build.executable->class_archive.reset();
    return std::move(*build.executable);
}

Limits limits_for_tools() {
    return {.code = largest_source, .compile_time = Seconds(120)};
}

sandbox::RunLimits package_program_limits() {
    return {.cpu_time = Seconds(60),
            .wall_time = Seconds(61),
            .memory = mebibytes(2048),
            .output = mebibytes(1024)};
}

}  // namespace judge::grading
