#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/reference/outline.hpp"

namespace judge::cli {
namespace {

// So that roff takes none of it for a request, and what is copied from the page works in a shell.
std::string roff_text(std::string_view text) {
    std::string escaped = text.starts_with('.') ? "\\&" : "";
    while (!text.empty()) {
        const CodePoint character = first_code_point(text).value_or(CodePoint{.value = '?', .length = 1});
        static const std::map<char32_t, std::string> special{{'\\', "\\e"},  {'-', "\\-"},   {'\'', "\\(aq"},
                                                             {'`', "\\(ga"}, {'~', "\\(ti"}, {'^', "\\(ha"}};
        if (const auto found = special.find(character.value); found != special.end()) {
            escaped += found->second;
        } else if (character.length > 1) {
            escaped += fmt::format("\\[u{:04X}]", static_cast<unsigned>(character.value));
        } else {
            escaped += text[0];
        }
        text.remove_prefix(character.length);
    }
    return escaped;
}

std::string roff_entry(const Parameter& parameter) {
    std::vector<std::string> flags;
    flags.reserve(parameter.flags.size());
    for (const std::string& flag : parameter.flags) {
        flags.push_back("\\fB" + roff_text(flag) + "\\fR");
    }
    std::string name = fmt::format("{}", fmt::join(flags, ", "));
    if (!parameter.value.empty()) {
        name += (name.empty() ? "\\fI" : " \\fI") + roff_text(parameter.value) + "\\fR";
    }
    return fmt::format(".TP\n{}\n{}.{}{}\n", name, roff_text(parameter.meaning),
                       parameter.is_required && !flags.empty() ? " Required." : "",
                       parameter.variable.empty() ? "" : " Also read from " + parameter.variable + ".");
}

// In a help text, a line that ends in a colon heads the indented ones after it.
std::string roff_footer(std::string_view footer, bool has_sections) {
    std::string text;
    for (const std::string_view line : lines_of(footer)) {
        if (line.starts_with("  ")) {
            text += ".RS 2\n.nf\n" + roff_text(line.substr(2)) + "\n.fi\n.RE\n";
        } else if (has_sections && line.ends_with(':')) {
            std::string heading(line.substr(0, line.size() - 1));
            std::ranges::transform(heading, heading.begin(), [](unsigned char letter) {
                return static_cast<char>(std::toupper(letter));
            });
            text += ".SH " + roff_text(heading) + "\n";
        } else if (!line.empty()) {
            text += ".PP\n" + roff_text(line) + "\n";
        }
    }
    return replace_all(text, ".fi\n.RE\n.RS 2\n.nf\n", "");
}

std::string roff_command(const CommandOutline& command, const CommandOutline& program) {
    std::string usage;
    std::string entries;
    for (const Parameter& argument : command.arguments) {
        const std::string name = argument.value + (argument.repeats ? "..." : "");
        usage += argument.is_required ? " " + name : " [" + name + "]";
        entries += roff_entry(argument);
    }
    for (const Parameter& option : command.options) {
        if (std::ranges::count(program.options, option.flags, &Parameter::flags) == 0) {
            entries += roff_entry(option);
        }
    }
    return fmt::format(".SS judge {}{}\n{}.\n{}{}", roff_text(command.name), roff_text(usage),
                       roff_text(command.job), entries, roff_footer(command.footer, false));
}

}  // namespace

std::string man_page(const ProgramOutline& outline) {
    const CommandOutline& program = outline.program;
    std::string page = fmt::format(R"(.TH JUDGE 1 "" "judge {}" "User Commands"
.nh
.ad l
.SH NAME
judge \- test, grade and judge programs in a sandbox
.SH SYNOPSIS
\fBjudge\fR \fICOMMAND\fR [\fIOPTION\fR...] [\fIARGUMENT\fR...]
.SH DESCRIPTION
{}
{}.SH OPTIONS
)",
                                   JUDGE_VERSION, roff_text(program.job), roff_footer(program.footer, true));
    for (const Parameter& option : program.options) {
        page += roff_entry(option);
    }
    page += ".SH COMMANDS\n";
    for (const CommandOutline& command : outline.commands) {
        page += roff_command(command, program);
    }
    return page + ".SH SEE ALSO\nThe full manual is installed in \\fIshare/doc/judge\\fR.\n";
}

}  // namespace judge::cli
