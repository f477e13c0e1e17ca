#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/cli/checkup.hpp"
#include "judge/cli/commands/commands.hpp"
#include "judge/cli/console.hpp"
#include "judge/model/report_json.hpp"

namespace judge::cli {
namespace {

Json findings_json(const std::vector<MachineCheck>& findings) {
    Json json = Json::array();
    for (const MachineCheck& finding : findings) {
        json.push_back({{"name", finding.name},
                        {"ok", finding.ok},
                        {"message", finding.message},
                        {"hint", finding.hint}});
    }
    return json;
}

std::string findings_text(const Console& console, std::string_view title,
                          const std::vector<MachineCheck>& findings) {
    std::string text = console.styled(Style::bold, title) + "\n";
    for (const MachineCheck& finding : findings) {
        text +=
            fmt::format("  {} {:<12}{}\n",
                        finding.ok ? console.styled(Style::good, "yes") : console.styled(Style::odd, "no "),
                        finding.name, printable_line(finding.message));
        for (const std::string_view line : lines_of(finding.hint)) {
            text += fmt::format("{:18}{}\n", "", line);
        }
    }
    return findings.empty() ? "" : text + "\n";
}

}  // namespace

ExitCode doctor(const Invocation& invocation) {
    Console& console = invocation.console;
    const Checkup checkup = examine_machine(invocation);
    if (console.wants_json()) {
        Json timing;
        if (!checkup.timings.empty()) {
            timing = {{"runs", checkup.timings.size()},
                      {"fastest_seconds", json_seconds(checkup.timings.front())},
                      {"slowest_seconds", json_seconds(checkup.timings.back())}};
        }
        console.print_json({{"ok", checkup.can_judge},
                            {"isolation", checkup.isolation},
                            {"layers", findings_json(checkup.layers)},
                            {"languages", findings_json(checkup.languages)},
                            {"machine", findings_json(checkup.machine)},
                            {"timing", timing}});
    } else {
        console.print(findings_text(console, "Isolation", checkup.layers) +
                      findings_text(console, "Languages", checkup.languages) +
                      findings_text(console, "Machine", checkup.machine) +
                      (checkup.can_judge ? console.styled(Style::good, "Ready to judge.")
                                         : console.styled(Style::bad, "Cannot judge until this is mended.")) +
                      "\n");
    }
    return checkup.can_judge ? ExitCode::success : ExitCode::judge_error;
}

}  // namespace judge::cli
