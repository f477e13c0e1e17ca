#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/grading/test_run.hpp"

namespace judge::cli {

ExitCode check(const Invocation& invocation, const CheckArguments& arguments) {
    if (const std::vector<std::string> names = checkers::names();
        std::ranges::count(names, arguments.checker) == 0) {
        throw InputError({.code = "unknown-checker",
                          .message = fmt::format("there is no checker \"{}\"", arguments.checker),
                          .hint = suggest(arguments.checker, names)});
    }
    const Descriptor answer = open_input(arguments.answer, "answer file");
    // Opening /dev/stdin fails for a socket, and for a pipe that another user made.
    const Descriptor output =
        arguments.output == "-" ? Descriptor() : open_input(arguments.output, "output file");
    const checkers::Result result = checkers::check(
        arguments.checker, answer.get(), output ? output.get() : STDIN_FILENO, arguments.arguments);
    const Verdict verdict = grading::verdict_of(result.outcome);

    Console& console = invocation.console;
    if (console.wants_json()) {
        console.print_json(
            {{"verdict", code_of(verdict)}, {"checker", arguments.checker}, {"message", result.message}});
    } else {
        console.print(fmt::format("{}{}{}\n", console.styled(verdict, code_of(verdict)),
                                  result.message.empty() ? "" : ": ", printable(result.message)));
    }
    return exit_code_of(verdict);
}

}  // namespace judge::cli
