#include "judge/cli/report/stress_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/authoring/verify/verify_report.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/report/report_text.hpp"
#include "judge/model/report_json.hpp"

namespace judge::cli {
namespace {

constexpr std::size_t lines_shown = 20;

std::string path_word(const std::string& path) {
    return authoring::shell_word(path.starts_with('-') ? "./" + path : path);
}

std::string repeat_command(const StressArguments& arguments, std::uint32_t seed) {
    std::string command = "judge stress";
    const auto add_word = [&](std::string_view flag, const std::string& word) {
        command += word.empty() ? "" : fmt::format("{} {}", flag, path_word(word));
    };
    const auto add_number = [&](std::string_view flag, const auto& number) {
        command += number ? fmt::format("{} {}", flag, *number) : "";
    };
    add_word("", arguments.problem);
    for (const std::string& source : arguments.sources) {
        add_word("", source);
    }
    add_word(" --against", arguments.against);
    add_word(" --generator", arguments.generator);
    add_word(" --validator", arguments.validator);
    add_word(" --language", arguments.language);
    const Overrides& overrides = arguments.overrides;
    add_word(" --checker", overrides.checker);
    add_word(" --checker-protocol", overrides.checker_protocol);
    add_number(" --tolerance", overrides.tolerance);
    add_number(" --time-limit", overrides.time_limit_seconds);
    add_number(" --memory-limit", overrides.memory_limit_mebibytes);
    add_word(" --io", overrides.io);
    add_word(" --input-file", overrides.input_file);
    add_word(" --output-file", overrides.output_file);
    for (const std::string& definition : arguments.defines) {
        add_word(" --define", definition);
    }
    // A given generator's later seeds could put a shorter input in this one's place.
    return fmt::format("{}{} --seed {}{}", command, arguments.no_save ? " --no-save" : "", seed,
                       arguments.generator.empty() ? "" : " --cases 1");
}

std::string_view shrinking_method(const authoring::StressReport& report,
                                  const authoring::Counterexample& found) {
    if (found.shrinking != authoring::Shrinking::no_validator) {
        return "validator";
    }
    return report.further_seeds > 0 ? "seeds" : "none";
}

std::string shrinking_text(const StressArguments& arguments, const authoring::StressReport& report,
                           const authoring::Counterexample& found) {
    const std::string chosen = report.further_seeds == 0
                                   ? ""
                                   : fmt::format(", the shortest failing input of {}",
                                                 counted(report.tried + report.further_seeds, "seed"));
    if (found.shrinking == authoring::Shrinking::no_validator) {
        return chosen +
               (arguments.generator.empty() || !arguments.validator.empty()
                    ? "; not shrunk, as no input validator could say what is valid"
                    : "; not shrunk further, as without --validator an edited input might be invalid");
    }
    return fmt::format(
        "{}; shrunk from {} to {}{}{}", chosen, to_text(report.generated_size),
        to_text(Bytes{found.the_case.input.size()}),
        arguments.generator.empty() ? "" : " by edits that the validator accepts",
        found.shrinking == authoring::Shrinking::out_of_time ? " before the time for that ran out" : "");
}

std::string saving_text(const StressArguments& arguments, const authoring::KeptInput& report) {
    if (!report.saved) {
        return report.why_not_saved.empty() && !arguments.no_save ? "Add --save to make it a test.\n" : "";
    }
    return report.saved->is_new
               ? "Saved as the test " + printable_line(authoring::short_path(report.saved->input)) + "\n"
               : "Nothing to save: this is the test " + printable_line(report.saved->name) + " already.\n";
}

std::string no_failure_text(const Console& console, const StressArguments& arguments, std::uint32_t seed,
                            const authoring::StressReport& report) {
    std::string text = console.styled(Style::good, "No failure found") + "\n";
    if (arguments.generator.empty()) {
        return text;
    }
    if (report.distinct * 2 <= report.tried) {
        text += fmt::format("The generator made only {}.\n", counted(report.distinct, "distinct input"));
    }
    return text + fmt::format("Add --seed {} to go on with new seeds.\n",
                              seed + static_cast<std::uint32_t>(report.tried));
}

std::string tried_text(const StressArguments& arguments, std::uint32_t seed, const auto& report) {
    return printable_line(fmt::format("Tried {} in {:.1f} s ({:.0f} a second) against {}, {} seed {}",
                                      counted(report.tried, "input"), report.search_time.count(),
                                      static_cast<double>(report.tried) / report.search_time.count(),
                                      authoring::short_path(report.reference),
                                      arguments.generator.empty() ? "with" : "from", seed)) +
           "\n";
}

std::string stopped_text(const Console& console, const authoring::SearchError& error) {
    return fmt::format(
        "{} {}\n{}{}", console.styled(Style::odd, "The search stopped:"),
        printable_line(cause_and_remedy(error)),
        text_block(console, "Input", error.failed_case.input, lines_shown),
        error.errors.empty() ? "" : text_block(console, "Its stderr", error.errors, lines_shown));
}

void add_warnings(const authoring::StressSetting& setting, Json& json) {
    for (const Diagnostic& warning : setting.warnings) {
        json["warnings"].push_back(
            Json{{"code", warning.code}, {"message", warning.located_message()}, {"hint", warning.hint}});
    }
}

std::vector<std::string> unbroken_sources(const StressArguments& arguments,
                                          const authoring::SeveralReport& report) {
    std::vector<std::string> unbroken;
    for (std::size_t index = 0; index < arguments.sources.size(); ++index) {
        if (std::ranges::none_of(report.inputs, [&](const authoring::BreakingInput& input) {
                return input.failures.contains(index);
            })) {
            unbroken.push_back(arguments.sources[index]);
        }
    }
    return unbroken;
}

std::string breaking_input_text(const Console& console, const StressArguments& arguments,
                                const authoring::SeveralReport& report, std::size_t index) {
    const authoring::BreakingInput& input = report.inputs[index];
    const authoring::KeptInput& kept = report.kept[index];
    const Bytes size{input.the_case.input.size()};
    std::string text = text_block(
        console,
        fmt::format("Input {}, from {}{}", index + 1, printable_line(input.the_case.origin),
                    size == input.original_size
                        ? ""
                        : fmt::format(", shrunk from {} to {}", to_text(input.original_size), to_text(size))),
        input.the_case.input, lines_shown);
    text += "It breaks:\n";
    for (const auto& [source, result] : input.failures) {
        text += fmt::format("  {} {}: {}\n",
                            console.styled(result.verdict, fmt::format("{:<3}", code_of(result.verdict))),
                            printable_line(arguments.sources[source]), printable_line(result.message));
    }
    return text + (kept.saved ? saving_text(arguments, kept)
                              : "It is kept as " + authoring::shell_word(kept.cached_input.native()) + "\n");
}

}  // namespace

Json several_json(const StressArguments& arguments, std::uint32_t seed,
                  const authoring::SeveralReport& report) {
    Json inputs = Json::array();
    for (const authoring::BreakingInput& input : report.inputs) {
        const authoring::KeptInput& kept = report.kept[inputs.size()];
        Json breaks = Json::array();
        for (const auto& [source, result] : input.failures) {
            breaks.push_back({{"source", arguments.sources[source]},
                              {"verdict", code_of(result.verdict)},
                              {"message", result.message}});
        }
        inputs.push_back({{"input", input.the_case.input},
                          {"expected", input.the_case.answer},
                          {"input_file", kept.cached_input.native()},
                          {"input_seed", input.the_case.seed},
                          {"original_bytes", input.original_size.count},
                          {"shrunk", input.shrinking == authoring::Shrinking::finished},
                          {"breaks", std::move(breaks)},
                          {"saved_test", kept.saved ? Json(kept.saved->name) : Json()},
                          {"saved_file", kept.saved ? Json(kept.saved->input.native()) : Json()}});
    }
    Json json{{"found", !report.inputs.empty()},
              {"tried", report.tried},
              {"seed", seed},
              {"reference", report.reference.native()},
              {"search_seconds", json_seconds(report.search_time)},
              {"inputs", std::move(inputs)},
              {"unbroken", unbroken_sources(arguments, report)}};
    add_warnings(report, json);
    if (const auto& broken = report.broken) {
        json["stopped"] = {{"code", broken->diagnostic().code},
                           {"message", cause_and_remedy(*broken)},
                           {"input", broken->failed_case.input},
                           {"input_file", report.broken_input.native()},
                           {"stderr", broken->errors}};
    }
    return json;
}

std::string several_text(const Console& console, const StressArguments& arguments, std::uint32_t seed,
                         const authoring::SeveralReport& report) {
    std::string text = tried_text(arguments, seed, report);
    for (std::size_t index = 0; index < report.inputs.size(); ++index) {
        text += breaking_input_text(console, arguments, report, index);
    }
    if (const auto& broken = report.broken) {
        return fmt::format("{}\n{}\nThe input is kept as {}\n", text, stopped_text(console, *broken),
                           authoring::shell_word(report.broken_input.native()));
    }
    if (report.inputs.empty()) {
        return text + console.styled(Style::good, "No failure found") + "\n";
    }
    const std::vector<std::string> unbroken = unbroken_sources(arguments, report);
    text +=
        "\n" +
        console.styled(Style::bold,
                       fmt::format("{} {} {} of {} sources", counted(report.inputs.size(), "input"),
                                   report.inputs.size() == 1 ? "breaks" : "break",
                                   arguments.sources.size() - unbroken.size(), arguments.sources.size())) +
        "\n";
    for (const std::string& source : unbroken) {
        text += "No failure found in " + printable_line(source) + "\n";
    }
    const authoring::KeptInput& first = report.kept.front();
    return text + (first.saved || !first.why_not_saved.empty() || arguments.no_save
                       ? ""
                       : "Add --save to make them tests.\n");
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
              {"search_seconds", json_seconds(report.search_time)}};
    add_warnings(report, json);
    const auto describe = [&](Verdict verdict, const std::string& message,
                              const authoring::RandomCase& the_case) {
        json.update({{"verdict", code_of(verdict)},
                     {"message", message},
                     {"input", the_case.input},
                     {"input_file", report.cached_input.native()},
                     {"input_seed", the_case.seed},
                     {"command", repeat_command(arguments, the_case.seed)}});
    };
    if (const auto& found = report.found) {
        describe(found->result.verdict, found->result.message, found->the_case);
        json.update({{"expected", found->the_case.answer},
                     {"output", found->output},
                     {"original_bytes", found->original_size.count},
                     {"shrunk", found->shrinking == authoring::Shrinking::finished},
                     {"shrinking", shrinking_method(report, *found)},
                     {"saved_test", report.saved ? Json(report.saved->name) : Json()},
                     {"saved_file", report.saved ? Json(report.saved->input.native()) : Json()}});
    } else if (const auto& broken = report.broken) {
        describe(Verdict::judge_error, cause_and_remedy(*broken), broken->failed_case);
        json["code"] = broken->diagnostic().code;
        json["stderr"] = broken->errors;
    }
    return json;
}

std::string stress_text(const Console& console, const StressArguments& arguments, std::uint32_t seed,
                        const authoring::StressReport& report) {
    const std::string text = tried_text(arguments, seed, report);
    const auto ending = [&](const authoring::RandomCase& the_case) {
        const bool is_beside_source = report.saved && !arguments.generator.empty();
        return "\n" +
               (is_beside_source
                    ? ""
                    : "The input is kept as " + authoring::shell_word(report.cached_input.native()) + "\n") +
               (report.is_repeatable ? "Repeat with: " + repeat_command(arguments, the_case.seed) + "\n"
                                     : "");
    };
    if (const auto& broken = report.broken) {
        return text + stopped_text(console, *broken) + ending(broken->failed_case);
    }
    if (!report.found) {
        return text + no_failure_text(console, arguments, seed, report);
    }
    const authoring::Counterexample& found = *report.found;
    const std::string errors = found.result.excerpts ? found.result.excerpts->errors : "";
    return fmt::format("{}{}: {}\nFrom {}{}\n", text,
                       console.styled(found.result.verdict, name_of(found.result.verdict)),
                       printable_line(found.result.message), printable_line(found.the_case.origin),
                       shrinking_text(arguments, report, found)) +
           text_block(console, "Input", found.the_case.input, lines_shown) +
           text_block(console, "Expected", found.the_case.answer, lines_shown) +
           text_block(console, "Output", found.output, lines_shown) +
           (errors.empty() ? "" : text_block(console, "Stderr", errors)) + ending(found.the_case) +
           saving_text(arguments, report);
}

}  // namespace judge::cli
