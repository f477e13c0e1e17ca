#include "judge/grading/run/other_versions.hpp"

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::grading {
namespace {

// Each costs a compilation, so it is tried only where the log has one of its signs.
struct OtherVersion {
    std::string_view of;
    std::string_view language;
    std::vector<std::string_view> signs;
};

const std::vector<OtherVersion>& other_versions() {
    static const std::vector<OtherVersion> table{
        {.of = "pypy3", .language = "python3", .signs = {"SyntaxError"}},
        {.of = "cpp cpp23",
         .language = "cpp17",
         .signs = {"operator>>", "is ambiguous", "redeclared as different", "concept", "requires",
                   "char8_t"}},
        {.of = "cpp cpp17 cpp23", .language = "cpp14", .signs = {"is ambiguous", "dynamic exception"}},
        {.of = "cpp cpp14 cpp17 cpp23", .language = "cpp11", .signs = {"'gets'", "\u2018gets\u2019"}},
        {.of = "cpp11 cpp14 cpp17",
         .language = "cpp",
         .signs = {"only available", "has no member named", "was not declared", "has not been declared"}},
    };
    return table;
}

}  // namespace

std::vector<std::string> versions_worth_trying(const Program& program, std::string_view log) {
    std::vector<std::string> languages;
    for (const OtherVersion& other : other_versions()) {
        if (std::ranges::count(split(other.of, " "), program.language) > 0 &&
            std::ranges::any_of(other.signs, [&](std::string_view sign) { return contains(log, sign); }) &&
            toolchain::find_tool(toolchain::language_named(other.language).compiler)) {
            languages.emplace_back(other.language);
        }
    }
    return languages;
}

toolchain::Build build_in_any_version(JudgeContext& context, Program& program, const Limits& limits) {
    toolchain::Build first = context.compiler.build(program, limits);
    if (first.executable) {
        return first;
    }
    Program other = program;
    for (const std::string& language : versions_worth_trying(program, first.compilation.log)) {
        other.language = language;
        if (toolchain::Build build = context.compiler.build(other, limits); build.executable) {
            program = std::move(other);
            return build;
        }
    }
    return first;
}

}  // namespace judge::grading
