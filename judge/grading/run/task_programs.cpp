#include "judge/grading/run/task_programs.hpp"

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::grading {
namespace {

std::string script_text(const fs::path& source, Bytes size_limit) {
    // Tasks that need no real generator or validator link its name to a standard command.
    const fs::path target = fs::is_symlink(source) ? fs::read_symlink(source) : fs::path();
    for (const std::string& command : split("true echo cat", " ")) {
        if (target == "/bin/" + command || target == "/usr/bin/" + command) {
            return "#!/bin/sh\nexec /bin/" + command + " \"$@\"\n";
        }
    }
    std::string text = plain_text(read_file(source, size_limit));
    if (looks_binary(text)) {
        throw InputError({.code = "binary-source",
                          .message = "this is a binary file, and a task's binaries are never run",
                          .hint = "Put the program's source in its place.",
                          .file = source});
    }
    return text;
}

}  // namespace

std::optional<Program> read_task_script(const fs::path& source, Bytes size_limit) {
    if (!fs::is_regular_file(source) || toolchain::language_of(source) != nullptr) {
        return std::nullopt;
    }
    const std::string text = script_text(source, size_limit);
    const std::string first_line = text.substr(0, text.find('\n'));
    const bool names_interpreter = first_line.starts_with("#!");
    if (names_interpreter && (contains(first_line, "python") || contains(first_line, "pypy"))) {
        return toolchain::read_program(source, contains(first_line, "python2") ? "python2" : "python3",
                                       size_limit);
    }
    if (!(names_interpreter && contains(first_line, "sh")) && source.extension() != ".sh") {
        return std::nullopt;
    }
    return Program{.name = source.filename(),
                   .language = toolchain::script_language,
                   .files = {{"run", names_interpreter ? text : "#!/bin/sh\n" + text}},
                   .is_directory = true};
}

std::string_view task_macro(const Problem& problem) {
    return problem.format == PackageFormat::cms || problem.format == PackageFormat::tps ? "EVAL" : "";
}

void add_task_macro(const Problem& problem, Program& submission) {
    const std::string_view macro = task_macro(problem);
    if (!macro.empty() && !toolchain::language_named(submission.language).define.empty() &&
        std::ranges::count(submission.defines, macro) == 0) {
        submission.defines.emplace_back(macro);
    }
}

void add_files_named_by_python(Program& program, const fs::path& folder) {
    if (!toolchain::language_named(program.language).code.starts_with("python")) {
        return;
    }
    const auto is_named = [&](const fs::path& file) {
        const std::string module = file.stem();
        return std::ranges::any_of(program.files, [&](const auto& own) {
            if (file.extension() == ".py") {
                return contains(own.second, "import") && contains(own.second, " " + module);
            }
            return file.extension() == ".yaml" && contains(own.second, file.filename().native());
        });
    };
    for (std::size_t known = 0; known != program.files.size();) {
        known = program.files.size();
        for (const fs::path& file : sorted_entries(folder)) {
            if (!program.files.contains(file.filename()) && fs::is_regular_file(file) && is_named(file)) {
                program.files[file.filename()] = read_text_file(file);
            }
        }
    }
}

}  // namespace judge::grading
