#include "judge/authoring/export/export.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/machine.hpp"

namespace judge::cli {

ExitCode export_problem(const Invocation& invocation, const ExportArguments& arguments) {
    const Problem problem = load_problem(invocation, arguments.problem);
    Machine machine(invocation);
    const authoring::ExportReport report =
        authoring::export_package(machine.context, problem, arguments.format == "legacy", arguments.output);
    Console& console = invocation.console;
    if (console.wants_json()) {
        console.print_json({{"problem", {{"id", problem.id}}},
                            {"format", arguments.format},
                            {"output", arguments.output},
                            {"tests_total", report.tests},
                            {"submissions_total", report.solutions},
                            {"notes", report.notes}});
        return ExitCode::success;
    }
    std::string text =
        fmt::format("Wrote {} in the {} format, with {} and {}\n\n", printable_line(arguments.output),
                    arguments.format, counted(report.tests, "test"), counted(report.solutions, "solution"));
    for (const std::string& note : report.notes) {
        text += "- " + printable_line(note) + "\n";
    }
    console.print(text);
    return ExitCode::success;
}

}  // namespace judge::cli
