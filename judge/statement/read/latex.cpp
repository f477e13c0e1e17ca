#include "judge/statement/latex.hpp"

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/toolchain/compile/installation.hpp"
#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::statement {
namespace {

// What the classes of problemtools, BAPCtools and Polygon provide. The page has the name and the samples.
constexpr std::string_view statement_macros = R"(
\newcommand{\problemname}[1]{}
\newcommand{\nextsample}{}
\newcommand{\remainingsamples}{}
\newcommand{\illustration}[3]{

\includegraphics{#2}

#3

}
\newenvironment{Input}{\section*{Input}}{}
\newenvironment{Output}{\section*{Output}}{}
\newenvironment{Interaction}{\section*{Interaction}}{}
\newenvironment{problem}[5]{}{}
\newcommand{\InputFile}{\section*{Input}}
\newcommand{\OutputFile}{\section*{Output}}
\newcommand{\Scoring}{\section*{Scoring}}
\newcommand{\Note}{\section*{Note}}
\newcommand{\Notes}{\section*{Notes}}
\newcommand{\exmp}[2]{}
\newcommand{\exmpfile}[2]{}
\renewcommand{\t}[1]{\texttt{#1}}
)";

}  // namespace

std::string latex_as_markdown(sandbox::Runner& runner, const fs::path& scratch, const std::stop_token& stop,
                              const Problem& problem, const fs::path& file) {
    const std::optional<std::string> pandoc = toolchain::find_tool("pandoc");
    if (!pandoc) {
        throw JudgeError({.code = "missing-pandoc",
                          .message = "pandoc is not installed, so LaTeX cannot be shown",
                          .hint = "Install pandoc where judging is done, or add a PDF beside the LaTeX."});
    }
    const sandbox::RunRequest request{
        // Without its clock, Haskell's runtime needs no timers.
        .command = {*pandoc, "+RTS", "-V0", "-RTS", "--from=latex", "--to=gfm-raw_html+tex_math_dollars",
                    "--wrap=none", "--output=statement.md", "statement.tex"},
        .directory = {},
        .limits = toolchain::tool_limits(Seconds(20), mebibytes(1024), mebibytes(8)),
        // Without a home, it looks for one in /etc/passwd, and takes Landlock's refusal for an error.
        .runtime = {.readable_paths = {"/usr/share/pandoc"},
                    .environment = {"HOME=/nonexistent"},
                    .shell_tools = true}};
    const auto text_of = [&](const fs::path& path) {
        return replace_each(read_text_file(path, mebibytes(1)), problem.constants);
    };
    const auto prepare = [&](const fs::path& directory) {
        for (const fs::path& part : sorted_entries(file.parent_path())) {
            if (part.extension() == ".tex" && part.filename() != "statement.tex" &&
                fs::is_regular_file(part)) {
                write_file(directory / part.filename(), text_of(part));
            }
        }
        write_file(directory / "statement.tex", std::string(statement_macros) + text_of(file));
    };
    const toolchain::ToolRun run(runner, scratch, request, prepare, stop);
    const TemporaryDirectory result(scratch, "pandoc-");
    run.collect("statement.md", result.path() / "statement.md", read_only_mode);
    if (!run.outcome().succeeded() || !fs::exists(result.path() / "statement.md")) {
        throw JudgeError(
            {.code = "pandoc-failed",
             .message = "pandoc cannot read the LaTeX: " + excerpt(trimmed(run.log()), Bytes{300}),
             .hint = "Simplify that place, or add a PDF beside the LaTeX."});
    }
    return read_file(result.path() / "statement.md");
}

}  // namespace judge::statement
