#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/authoring/export/sheet.hpp"
#include "judge/authoring/matrix/time_limit.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/machine.hpp"
#include "judge/statement/print/print.hpp"
#include "judge/statement/read/read.hpp"

namespace judge::cli {
namespace {

// Returns whether it is to be a PDF.
bool check_statement_output(const fs::path& output) {
    const std::string ending = lower_case(output.extension().native());
    if (ending != ".pdf" && ending != ".html") {
        throw InputError({.code = "bad-output",
                          .message = "the output must be a .pdf or an .html file",
                          .hint = "Name it so, as in --output problems.pdf.",
                          .file = output});
    }
    if (!fs::is_directory(fs::absolute(output).parent_path()) || fs::is_directory(output)) {
        throw InputError({.code = "bad-output",
                          .message = "no file can be written there",
                          .hint = "Name a file in a folder that exists.",
                          .file = output});
    }
    return ending == ".pdf";
}

statement::Sheet sheet_to_print(Machine& machine, Problem problem, const StatementArguments& arguments) {
    std::vector<Diagnostic> losses;
    fs::path file =
        arguments.language.empty() ? problem.statement : statement::statement_in(problem, arguments.language);
    if (file.empty() && !problem.statement.empty()) {
        file = problem.statement;
        losses.push_back(statement::loss(
            "there is no statement in the language " + arguments.language + ", so this one is printed",
            "Add problem." + arguments.language + ".md or .tex beside it.", file));
    }
    if (std::error_code absent; fs::equivalent(file, arguments.output, absent)) {
        throw InputError({.code = "bad-output",
                          .message = "that is the problem's own statement",
                          .hint = "Name another file, so that it is not overwritten.",
                          .file = arguments.output});
    }
    try {
        if (file.extension() != ".pdf") {
            problem = authoring::with_time_limit(machine.context, problem);
        }
    } catch (const InputError& error) {
        losses.push_back(statement::loss("no time limit is printed: " + error.diagnostic().message,
                                         error.diagnostic().hint, problem.manifest()));
    }
    statement::Sheet sheet = authoring::sheet_with_samples(machine.context, problem, file);
    sheet.statement.losses.insert(sheet.statement.losses.begin(), losses.begin(), losses.end());
    return sheet;
}

}  // namespace

ExitCode print_statement(const Invocation& invocation, const StatementArguments& arguments) {
    const bool is_pdf = check_statement_output(arguments.output);
    std::vector<Problem> problems;
    problems.reserve(arguments.problems.size());
    for (const std::string& name : arguments.problems) {
        problems.push_back(load_problem(invocation, name));
    }
    if (is_pdf) {
        statement::PrintTools::require("xelatex");
    }
    Machine machine(invocation);
    statement::Booklet booklet{
        .title = arguments.title.empty() && problems.size() > 1 ? "Problems" : arguments.title,
        .subtitle = arguments.subtitle};
    Json listed = Json::array();
    for (const Problem& problem : problems) {
        statement::Sheet& sheet = booklet.sheets.emplace_back(sheet_to_print(machine, problem, arguments));
        sheet.label = problems.size() > 1 ? statement::label_at(listed.size()) : "";
        listed.push_back({{"id", problem.id}, {"label", sheet.label}, {"name", sheet.name}});
    }
    const statement::PrintTools tools(machine.pool, machine.cache.scratch(), invocation.stop);
    const statement::Printed printed =
        is_pdf ? statement::booklet_pdf(tools, booklet) : statement::booklet_html(tools, booklet);
    replace_file(arguments.output, printed.bytes);

    Json warnings = Json::array();
    std::string text;
    for (const Diagnostic& loss : printed.losses) {
        warnings.push_back({{"code", loss.code},
                            {"message", loss.message},
                            {"hint", loss.hint},
                            {"file", loss.file},
                            {"line", loss.line}});
        text += fmt::format("warning: {}\n  {}\n", printable_line(loss.located_message()),
                            printable_line(loss.hint));
    }
    if (Console& console = invocation.console; console.wants_json()) {
        console.print_json({{"output", arguments.output}, {"problems", listed}, {"warnings", warnings}});
    } else {
        console.print(text + fmt::format("Wrote {}, with {}\n", printable_line(arguments.output),
                                         counted(problems.size(), "problem")));
    }
    return arguments.strict && !printed.losses.empty() ? ExitCode::rejected : ExitCode::success;
}

}  // namespace judge::cli
