#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/statement/document.hpp"

// What the LaTeX reader knows by heart: LaTeX, its usual packages, and the classes of problemtools, BAPCtools
// and Polygon. A statement's own definitions come first.
namespace judge::statement {

// Whether `name` is one of the words of `names`.
bool is_listed(std::string_view name, std::string_view names);

constexpr std::string_view tex_lengths =
    "textwidth linewidth columnwidth hsize textheight baselineskip parindent parskip tabcolsep itemsep "
    "topsep fboxsep unitlength leftskip rightskip leftmargin rightmargin labelwidth labelsep";

// A line each: a macro's name, how many arguments it takes, and its body. An environment is two of them,
// "begin:NAME" and "end:NAME".
std::string_view built_in_definitions();

// For a command that only arranges text, a letter for each of its arguments: * a star, o an optional one, p
// one in round brackets, l a bare length, d one to drop, and k one to keep.
std::optional<std::string> layout_arguments(const std::string& command);
// The same for an environment, with what its body becomes: `text` for nothing special.
struct EnvironmentRule {
    std::string arguments;
    Kind kind;
};
std::optional<EnvironmentRule> environment_rule(const std::string& name);

std::optional<std::string> text_symbol(const std::string& command);
bool is_accent(const std::string& command);
std::string accented(const std::string& command, const std::string& letters);
// \textbf and \bfseries.
std::optional<Kind> style_of_command(const std::string& command);
std::optional<Kind> style_of_declaration(const std::string& command);

// Besides the signs of maths_text.
std::string_view maths_commands();

}  // namespace judge::statement
