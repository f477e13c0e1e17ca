#include "judge/package/icpc/leniency.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"

namespace judge::package {
namespace {

bool has_word(std::string_view words, const std::string& word) {
    return std::ranges::count(split(words, " "), word) > 0;
}

bool leaves(const fs::path& link, const fs::path& package) {
    std::error_code broken;
    const fs::path target = fs::canonical(link, broken);
    return !broken && !is_beneath(target, package);
}

}  // namespace

void remark_on_mixture(Problem& problem, const fs::path& file, std::string_view what, int line) {
    if (problem.format != PackageFormat::icpc_2023_07_draft) {
        problem.remarks.push_back(
            {.code = "mixed-versions",
             .message =
                 fmt::format("{} is not part of the {} format; this judge honours it, and others may not",
                             what, problem.is_legacy() ? "legacy" : "2025-09"),
             .hint = "Keep to the version that problem_format_version names.",
             .file = file,
             .line = line});
    }
}

void check_keys(Problem& problem, const Yaml& yaml, const fs::path& file, const KnownKeys& keys) {
    const std::string_view own = problem.is_legacy() ? keys.legacy_only : keys.new_only;
    const std::string_view foreign = problem.is_legacy() ? keys.new_only : keys.legacy_only;
    for (const auto& [name, value] : yaml.entries()) {
        if (has_word(keys.shared, name) || has_word(own, name) ||
            (problem.is_legacy() && has_word(keys.pc2_only, name))) {
            continue;
        }
        if (has_word(foreign, name)) {
            remark_on_mixture(problem, file, "the key " + name, value.line());
            continue;
        }
        if (contains(name, "\u00A0")) {
            value.refuse("this line has a no-break space, as if pasted from a web page",
                         "Retype its spaces.");
        }
        const std::string hint = suggest(name, split(fmt::format("{} {}", keys.shared, own), " "));
        if (hint.starts_with("Did you mean")) {
            value.refuse(fmt::format("unknown key \"{}\"", name), hint);
        }
        problem.remarks.push_back({.code = "unknown-key",
                                   .message = fmt::format("the unknown key \"{}\" has no effect", name),
                                   .hint = hint,
                                   .file = file,
                                   .line = value.line()});
    }
}

void remark_on_unknown_languages(Problem& problem) {
    const std::vector<std::string> codes = split(
        "default ada algol68 apl bash c cgmp cobol cpp cppgmp crystal csharp d dart elixir erlang forth "
        "fortran "
        "fsharp gerbil go haskell java javaalgs4 javascript julia kotlin lisp lua modula2 nim objectivec "
        "ocaml "
        "octave odin pascal perl php prolog python2 python3 python3numpy racket ruby rust scala simula "
        "smalltalk "
        "snobol swift typescript visualbasic zig",
        " ");
    const auto check = [&](const std::string& code, const fs::path& place) {
        if (std::ranges::count(codes, code) == 0) {
            problem.remarks.push_back(
                {.code = "unknown-language",
                 .message = fmt::format("\"{}\" is not one of the format's language codes", code),
                 .hint = suggest(code, codes),
                 .file = place});
        }
    };
    for (const std::string& code : problem.languages) {
        check(code, problem.manifest());
    }
    for (const auto& [code, files] : problem.included_files) {
        check(code, problem.directory / "include" / code);
    }
}

void remark_on_outside_links(Problem& problem) {
    std::vector<fs::path> links;
    fs::recursive_directory_iterator entry(problem.directory, fs::directory_options::skip_permission_denied);
    for (; entry != fs::recursive_directory_iterator(); ++entry) {
        if (is_hidden(entry->path().filename().native())) {
            entry.disable_recursion_pending();
        } else if (entry->is_symlink() && leaves(entry->path(), problem.directory)) {
            links.push_back(entry->path());
        }
    }
    if (!links.empty()) {
        problem.remarks.push_back(
            {.code = "outside-link",
             .message = fmt::format("this link leads out of the package, which has {} of that kind",
                                    counted(links.size(), "link")),
             .hint = "It is followed here, but not in an archive. `judge export` makes a copy without links.",
             .file = std::ranges::min(links)});
    }
}

}  // namespace judge::package
