#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/commands/commands.hpp"
#include "judge/cli/console.hpp"
#include "judge/model/report_json.hpp"
#include "judge/package/reader.hpp"

namespace judge::cli {

ExitCode list(const Invocation& invocation) {
    Console& console = invocation.console;
    const auto row = [](const auto&... cells) {
        return fmt::format(fmt::runtime("{:<15}{:<7}{:<6}{:<9}{:<7}{}"), cells...);
    };
    Json problems = Json::array();
    std::string text =
        console.styled(Style::bold, row("Problem", "Alias", "Time", "Memory", "Tests", "Name")) + "\n";
    for (const Problem& problem : package::read_all_packages(bundled_data_directory() / "problems")) {
        problems.push_back(summary_json(problem));
        text += printable(row(problem.id, fmt::to_string(fmt::join(problem.aliases, ",")),
                              to_text(problem.limits.time), to_text(problem.limits.memory),
                              problem.tests.size(), problem.name)) +
                "\n";
    }
    if (console.wants_json()) {
        console.print_json({{"problems", problems}});
    } else {
        console.print(text + "\nRead one with `judge show PROBLEM`.\n");
    }
    return ExitCode::success;
}

}  // namespace judge::cli
