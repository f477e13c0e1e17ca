#include "judge/grading/package_program.hpp"

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/encoding.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/text.hpp"
#include "judge/package/output_validator.hpp"
#include "judge/toolchain/source.hpp"

namespace judge::grading {
namespace {

Program read_with_constants(const Problem& problem, const fs::path& source, std::string_view language = {}) {
    constexpr Bytes largest_source = mebibytes(16);
    Program program = toolchain::read_program(source, language, largest_source);
    for (auto& [name, content] : program.files) {
        content = replace_each(std::move(content), problem.constants);
    }
    return program;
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
            program.files[name] = plain_text(read_file(file));
            added = true;
        }
    }
    return added;
}

}  // namespace

Program read_tool(const Problem& problem, const fs::path& source) {
    Program program = read_with_constants(problem, source);
    while (add_named_headers(program, source.parent_path()) ||
           (fs::is_directory(problem.generators) && add_named_headers(program, problem.generators)) ||
           add_named_headers(program, bundled_data_directory() / "generators")) {
    }
    return program;
}

Program read_output_validator(const Problem& problem) {
    Program program = read_with_constants(problem, problem.output_validator);
    program.files.merge(package::output_validator_files(problem));
    while (add_named_headers(program, bundled_data_directory() / "generators")) {
    }
    return program;
}

Program read_solution(const Problem& problem, const fs::path& source, std::string_view language) {
    return with_included_files(problem, read_with_constants(problem, source, language));
}

Program with_included_files(const Problem& problem, Program submission) {
    auto included = problem.included_files.find(submission.language);
    if (included == problem.included_files.end()) {
        included = problem.included_files.find("default");
    }
    if (included == problem.included_files.end()) {
        return submission;
    }
    // The package's files may replace or include the submitted one, so here its own name matters.
    if (!submission.is_directory && toolchain::language_of(submission.name) != nullptr) {
        submission.files = {{submission.name, submission.files.begin()->second}};
        submission.is_directory = true;
    }
    for (const auto& [name, content] : included->second) {
        submission.files[name] = content;
    }
    return submission;
}

toolchain::Executable build_or_blame(Workshop& workshop, const Program& program, const fs::path& source) {
    toolchain::Build build = workshop.compiler.build(program, Limits{});
    if (!build.executable) {
        throw JudgeError({.code = "package-program-failed",
                          .message = "this program does not compile: " + build.compilation.failure,
                          .hint = "Mend it, or tell the problem's author.",
                          .file = source});
    }
    return std::move(*build.executable);
}

sandbox::RunLimits package_program_limits() {
    return {.cpu_time = Seconds(60),
            .wall_time = Seconds(61),
            .memory = mebibytes(2048),
            .output = mebibytes(1024)};
}

}  // namespace judge::grading
