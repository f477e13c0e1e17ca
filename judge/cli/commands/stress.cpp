#include "judge/cli/commands/stress.hpp"

#include "judge/authoring/stress/stress.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "judge/authoring/verify/verify_report.hpp"
#include "judge/authoring/verify/wording.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/report/report_text.hpp"
#include "judge/grading/report_json.hpp"

namespace judge::cli {
namespace {

std::string path_word(const std::string& path) {
    return authoring::shell_word(path.starts_with('-') ? "./" + path : path);
}

std::string repeat_command(const StressArguments& arguments, std::uint32_t seed) {
    return fmt::format(
        "judge stress {} {}{}{} --seed {}", path_word(arguments.problem), path_word(arguments.source),
        arguments.against.empty() ? "" : " --against " + path_word(arguments.against),
        arguments.language.empty() ? "" : " --language " + authoring::shell_word(arguments.language), seed);
}

Json stress_json(const StressArguments& arguments, std::uint32_t seed,
                 const authoring::StressReport& report) {
    Json json{{"found", report.found.has_value()},
              {"tried", report.tried},
              {"verdict", nullptr},
              {"input", nullptr},
              {"expected", nullptr},
              {"output", nullptr},
              {"seed", seed},
              {"reference", report.reference.native()},
              {"search_seconds", grading::json_seconds(report.search_time)}};
    const auto describe = [&](Verdict verdict, const std::string& message,
                              const authoring::RandomCase& the_case) {
        json.update({{"verdict", code_of(verdict)},
                     {"message", message},
                     {"input", the_case.input},
                     {"input_file", report.cached_input.native()},
                     {"command", repeat_command(arguments, the_case.seed)}});
    };
    if (const auto& found = report.found) {
        describe(found->result.verdict, found->result.message, found->the_case);
        json.update({{"expected", found->the_case.answer},
                     {"output", found->output},
                     {"original_bytes", found->original_size.count},
                     {"shrunk", found->shrinking == authoring::Shrinking::finished},
                     {"saved_test", report.saved ? Json(report.saved->name) : Json()}});
    } else if (const auto& broken = report.broken) {
        describe(Verdict::judge_error, cause_and_remedy(*broken), broken->failed_case);
        json["code"] = broken->diagnostic().code;
    }
    return json;
}

std::string shrinking_text(const authoring::Counterexample& found) {
    if (found.shrinking == authoring::Shrinking::no_validator) {
        return "not shrunk, as no input validator could say what is valid";
    }
    return fmt::format(
        "shrunk from {} to {}{}", to_text(found.original_size), to_text(Bytes{found.the_case.input.size()}),
        found.shrinking == authoring::Shrinking::out_of_time ? " before the time for that ran out" : "");
}

std::string saving_text(const authoring::StressReport& report) {
    if (!report.saved) {
        return report.why_not_saved.empty() ? "Add --save to make it a test.\n" : "";
    }
    return report.saved->is_new
               ? "Saved as the test " + printable_line(authoring::short_path(report.saved->input)) + "\n"
               : "Nothing to save: this is the test " + report.saved->name + " already.\n";
}

std::string stress_text(const Console& console, const StressArguments& arguments, std::uint32_t seed,
                        const authoring::StressReport& report) {
    constexpr std::size_t lines_shown = 20;
    const std::string text =
        printable_line(fmt::format("Tried {} in {:.1f} s ({:.0f} a second) against {}, with seed {}",
                                   counted(report.tried, "input"), report.search_time.count(),
                                   static_cast<double>(report.tried) / report.search_time.count(),
                                   authoring::short_path(report.reference), seed)) +
        "\n";
    const auto ending = [&](const authoring::RandomCase& the_case) {
        return fmt::format("\nThe input is kept as {}\nRepeat with: {}\n",
                           authoring::shell_word(report.cached_input.native()),
                           repeat_command(arguments, the_case.seed));
    };
    if (const auto& broken = report.broken) {
        return fmt::format("{}{} {}\n{}{}", text, console.styled(Style::odd, "The search stopped:"),
                           printable_line(cause_and_remedy(*broken)),
                           text_block(console, "Input", broken->failed_case.input, lines_shown),
                           ending(broken->failed_case));
    }
    if (!report.found) {
        return text + console.styled(Style::good, "No failure found") + "\n";
    }
    const authoring::Counterexample& found = *report.found;
    const std::string errors = found.result.excerpts ? found.result.excerpts->errors : "";
    return fmt::format("{}{}: {}\nFrom {}; {}\n", text,
                       console.styled(found.result.verdict, name_of(found.result.verdict)),
                       printable_line(found.result.message), printable_line(found.the_case.origin),
                       shrinking_text(found)) +
           text_block(console, "Input", found.the_case.input, lines_shown) +
           text_block(console, "Expected", found.the_case.answer, lines_shown) +
           text_block(console, "Output", found.output, lines_shown) +
           (errors.empty() ? "" : text_block(console, "Stderr", errors)) + ending(found.the_case) +
           saving_text(report);
}

}  // namespace

ExitCode stress(const Invocation& invocation, const StressArguments& arguments) {
    Console& console = invocation.console;
    const Problem problem = load_problem(invocation, arguments.problem);
    // With --cases alone, the count is what ends the search.
    const Seconds usual_time = arguments.cases ? Seconds(86'400) : authoring::StressOptions{}.time;
    const authoring::StressOptions options{
        .source = arguments.source,
        .against = arguments.against,
        .language = arguments.language,
        .seed = arguments.seed.value_or(std::random_device()() >> 1U),
        .time = arguments.seconds ? Seconds(*arguments.seconds) : usual_time,
        .most_cases = arguments.cases,
        .save = arguments.save};
    Machine machine(invocation);
    const authoring::StressReport report = authoring::stress(machine.context, problem, options);
    if (console.wants_json()) {
        console.print_json(stress_json(arguments, options.seed, report));
    } else {
        console.print(stress_text(console, arguments, options.seed, report));
    }
    if (!report.why_not_saved.empty()) {
        console.note("judge: not saved: " + report.why_not_saved);
    }
    if (report.broken) {
        return ExitCode::judge_error;
    }
    return report.found ? ExitCode::rejected : ExitCode::success;
}

}  // namespace judge::cli
