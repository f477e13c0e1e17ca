#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/history.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/report/statement_text.hpp"

namespace judge::cli {

ExitCode hint(const Invocation& invocation, const std::string& name, std::optional<std::size_t> number) {
    Console& console = invocation.console;
    const Problem problem = load_problem(invocation, name);
    const std::size_t total = problem.hints.size();
    if (number && (*number < 1 || *number > total)) {
        throw InputError({.code = "unknown-hint",
                          .message = fmt::format("{} has {}", problem.id, counted(total, "hint")),
                          .hint = "Leave out the number to see all that are open."});
    }
    const bool attempted = was_attempted(problem);
    Json hints = Json::array();
    std::string text = total == 0 ? "This problem has no hints.\n" : "";
    bool open = true;
    for (std::size_t shown = number.value_or(1); shown <= number.value_or(total); ++shown) {
        const Hint& hint = problem.hints[shown - 1];
        open = attempted || !hint.after_attempt;
        hints.push_back({{"number", shown}, {"open", open}, {"text", open ? Json(hint.text) : Json()}});
        text += fmt::format(
            "{}{}\n{}", text.empty() ? "" : "\n",
            console.styled(Style::bold, fmt::format("Hint {} of {}", shown, total)),
            open ? statement_text(console, hint.text)
                 : printable(fmt::format("Opens after an attempt: judge grade {} SOURCE\n", name)));
    }
    if (console.wants_json()) {
        console.print_json({{"problem", {{"id", problem.id}}}, {"attempted", attempted}, {"hints", hints}});
    } else {
        console.print(text);
    }
    return number && !open ? ExitCode::rejected : ExitCode::success;
}

}  // namespace judge::cli
