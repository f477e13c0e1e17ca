#include "judge/toolchain/compile/compile_failure.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::toolchain {
namespace {

struct Impostor {
    std::string_view name;
    std::vector<std::string_view> characters;
};

// What web pages and word processors put in place of ASCII.
const std::vector<Impostor>& impostors() {
    static const std::vector<Impostor> table{
        {.name = "no-break spaces", .characters = {"\u00A0", "\u202F"}},
        {.name = "curly quotes", .characters = {"\u2018", "\u2019", "\u201C", "\u201D", "\u201E"}},
        {.name = "long dashes", .characters = {"\u2013", "\u2014", "\u2212"}},
        {.name = "invisible characters", .characters = {"\u200B", "\u200E", "\u2060", "\uFEFF", "\u00AD"}},
        {.name = "wide spaces", .characters = {"\u2002", "\u2003", "\u2009", "\u3000"}},
        {.name = "full-width punctuation", .characters = {"\uFF1B", "\uFF0C", "\uFF08", "\uFF09", "\uFF1A"}},
    };
    return table;
}

// Counted from 1, or 0. Comments and strings may rightly hold such characters, and are passed over.
std::size_t first_line_with(const Impostor& impostor, std::string_view source) {
    const std::vector<std::string_view> lines = lines_of(source);
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string_view code = lines[index].substr(0, lines[index].find("//"));
        for (const std::string_view character : impostor.characters) {
            const std::size_t place = code.find(character);
            if (place != std::string_view::npos && std::ranges::count(code.substr(0, place), '"') % 2 == 0) {
                return index + 1;
            }
        }
    }
    return 0;
}

std::string pasted_characters(const Program& program, std::string_view log) {
    if (!contains(log, "extended character") && !contains(log, "error: stray")) {
        return {};
    }
    std::vector<std::string> found;
    for (const Impostor& impostor : impostors()) {
        for (const auto& [name, source] : program.files) {
            if (const std::size_t line = first_line_with(impostor, source)) {
                found.push_back(
                    fmt::format("{} (first on line {}{})", impostor.name, line,
                                program.is_directory || !is_compiled(program, name) ? " of " + name : ""));
                break;
            }
        }
    }
    if (found.empty()) {
        return {};
    }
    return fmt::format("the source has {}, as if pasted from a web page; retype them as plain ASCII",
                       fmt::join(found, " and "));
}

std::string limit_hit(sandbox::Limit limit, const sandbox::RunLimits& limits) {
    switch (limit) {
        case sandbox::Limit::cpu_time:
            return "time limit of " + to_text(limits.cpu_time);
        case sandbox::Limit::wall_time:
            return "wall time limit of " + to_text(limits.wall_time);
        case sandbox::Limit::memory:
            return "memory limit of " + to_text(limits.memory);
        case sandbox::Limit::output:
            return "output limit of " + to_text(limits.output) + "; is a huge array initialised?";
        case sandbox::Limit::processes:
        case sandbox::Limit::threads:
            break;
    }
    return "limit on processes";
}

// The compiler's driver outlives the tool that hit a limit, and tells of it in words.
std::optional<sandbox::Limit> limit_in_log(std::string_view log) {
    if (contains(log, "File size limit exceeded")) {
        return sandbox::Limit::output;
    }
    if (contains(log, "out of memory allocating") || contains(log, "virtual memory exhausted")) {
        return sandbox::Limit::memory;
    }
    return std::nullopt;
}

std::string first_error(std::string_view log) {
    const std::vector<std::string_view> lines = lines_of(log);
    const auto line = std::ranges::find_if(lines, [](std::string_view text) {
        return contains(lower_case(text), "error: ") || text.starts_with("error[") ||
               contains(text, "undefined reference") || contains(text, "multiple definition");
    });
    if (line != lines.end()) {
        return excerpt(*line, Bytes{300});
    }
    // A build script's commands complain in words of their own.
    return trimmed(log).empty()
               ? "the compiler failed"
               : "the compiler failed: " + excerpt(lines_of(trimmed(log)).back(), Bytes{300});
}

bool has_too_large_globals(std::string_view log) {
    return contains(log, "relocation overflow") || contains(log, "relocation truncated");
}

std::string known_cause(const Program& program, std::string_view log) {
    const auto about_main = [&](std::string_view complaint) {
        return contains(log, fmt::format("{} `main'", complaint)) ||
               contains(log, fmt::format("{} 'main'", complaint));
    };
    if (about_main("undefined reference to")) {
        const bool empty =
            std::ranges::all_of(program.files, [](const auto& file) { return trimmed(file.second).empty(); });
        return empty ? "the source is empty; was it saved?" : "the program has no main function";
    }
    if (about_main("multiple definition of") && program.is_directory) {
        return fmt::format(
            "several files have a main function; a directory is one program, so to grade each "
            "file, give {}/*{}",
            program.name, program.language == "c" ? ".c" : ".cpp");
    }
    if (has_too_large_globals(log)) {
        return "the global variables exceed the limit of 2 GiB on static memory";
    }
    if (contains(log, "#include nested depth")) {
        return "the includes exceed the limit on nesting depth; does a file include itself?";
    }
    return pasted_characters(program, log);
}

}  // namespace

bool may_come_from_shortcuts(std::string_view log) {
    const bool clashes_with_library = contains(log, "multiple definition") && contains(log, ".a(");
    return clashes_with_library || has_too_large_globals(log) || contains(log, "after instantiation");
}

bool tells_of_killed_tool(std::string_view log) {
    return contains(log, "Killed signal terminated program") || contains(log, "terminated with signal 9") ||
           contains(log, "(signal: 9");
}

std::string explain_compile_failure(const Program& program, std::string_view log,
                                    const sandbox::Outcome& outcome, const sandbox::RunLimits& limits) {
    if (const auto limit = outcome.exceeded ? outcome.exceeded : limit_in_log(log)) {
        return "the compiler exceeded its " + limit_hit(*limit, limits);
    }
    if (std::string cause = known_cause(program, log); !cause.empty()) {
        return cause;
    }
    std::string error = first_error(log);
    if (contains(error, "Permission denied") || contains(error, "No such file") ||
        contains(error, "file not found")) {
        error += " (the compiler is limited to the submission's own files and the system's headers)";
    }
    return error;
}

}  // namespace judge::toolchain
