#include <fcntl.h>
#include <unistd.h>

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/authoring/verify/verify_report.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/report/verify_text.hpp"

namespace judge::cli {
namespace {

authoring::Slice parse_slice(const std::string& text) {
    const std::vector<std::string> numbers = split(text, "/");
    if (numbers.size() == 2 && text.size() < 16 &&
        text.find_first_not_of("0123456789/") == std::string::npos) {
        const authoring::Slice slice{.part = std::stoul(numbers[0]), .parts = std::stoul(numbers[1])};
        if (slice.part >= 1 && slice.part <= slice.parts) {
            return slice;
        }
    }
    throw InputError({.code = "usage",
                      .message = fmt::format("--slice: \"{}\" is not a part of a whole", text),
                      .hint = "Write K/N with K from 1 to N: 1/50 is every fiftieth batch."});
}

authoring::VerifyOptions verify_options(const VerifyArguments& arguments) {
    authoring::VerifyOptions options{
        .strict = arguments.strict, .reuse = !arguments.no_cache, .quick = arguments.quick};
    if (arguments.exhaustive) {
        options.exhaustive = parse_slice(arguments.slice);
    }
    if (arguments.mutants) {
        options.mutants = {
            .time = Seconds(arguments.seconds), .solutions = arguments.mutate, .seed = arguments.seed};
    }
    return options;
}

// Before the work, which can take minutes.
void require_writable_report(const fs::path& file) {
    const fs::path nearest = fs::exists(file) ? file : fs::absolute(file).parent_path();
    if (fs::is_directory(file) || ::access(nearest.c_str(), W_OK) != 0) {
        throw InputError({.code = "cannot-write",
                          .message = "cannot write the report here",
                          .hint = "Name a file in a directory that exists and that you may write to.",
                          .file = file});
    }
}

}  // namespace

ExitCode verify(const Invocation& invocation, const VerifyArguments& arguments) {
    Console& console = invocation.console;
    const authoring::VerifyOptions options = verify_options(arguments);
    if (!arguments.html.empty()) {
        require_writable_report(arguments.html);
    }
    Machine machine(invocation);
    if (options.quick && arguments.problems.size() == 1) {
        machine.context.compiler.put_off_shortcuts();
    }
    std::vector<authoring::Verification> reports;
    ExitCode exit_code = ExitCode::success;
    for (const std::string& name : arguments.problems) {
        try {
            reports.push_back(authoring::verify(machine.context, load_problem(invocation, name), options));
        } catch (const DiagnosedError& error) {
            exit_code = std::max(exit_code, console.report(error));
            continue;
        }
        exit_code = std::max(exit_code, reports.back().ok ? ExitCode::success : ExitCode::rejected);
        if (console.wants_json()) {
            console.print_json(verification_json(reports.back()));
        } else {
            console.print((reports.size() > 1 ? "\n" : "") + verification_text(console, reports.back()));
        }
    }
    if (!arguments.html.empty() && !reports.empty()) {
        write_all(open_file(arguments.html, O_WRONLY | O_CREAT | O_TRUNC, 0666).get(),
                  verification_html(reports));
    }
    return exit_code;
}

}  // namespace judge::cli
