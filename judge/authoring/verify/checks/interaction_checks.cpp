#include <fmt/format.h>

#include "judge/authoring/verify/checks/package_checks.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/grading/check/interaction.hpp"
#include "judge/grading/check/transcript.hpp"
#include "judge/grading/check/validator_directory.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::authoring {
namespace {

constexpr Bytes largest_interaction = mebibytes(1);

// Stands in for the solution: it writes each ">" line of its script, and waits for a line at each "<".
// It counts the lines that it got by bytes on stderr.
constexpr const char* script_player_source = R"(#include <cstdio>
int main() {
    std::FILE* script = std::fopen("script", "r");
    for (int side, byte; (side = std::getc(script)) != EOF;) {
        do {
            byte = std::getc(script);
            if (side == '>') std::putchar(byte);
        } while (byte != '\n');
        std::fflush(stdout);
        for (bool blank = true; side == '<' && ((byte = std::getchar()) != '\n' || blank);) {
            if (byte == EOF) return 0;
            blank = blank && byte <= ' ';
        }
        if (side == '<') std::fputc('.', stderr);
    }
}
)";

struct ScriptLine {
    int number = 0;
    std::string text;  // with its "<" or ">"
};
using ScriptPass = std::vector<ScriptLine>;

struct ReplayFault {
    int line = 0;
    std::string message;
};

std::vector<std::string> words_said(std::string_view line) {
    return split(line.substr(1), " \t\r");
}

bool is_interactors_line(std::string_view line) {
    return line.starts_with('<') && !words_said(line).empty();
}

std::vector<ScriptPass> read_script(const fs::path& file) {
    const auto refuse = [&](std::string message, int line) {
        throw InputError({.code = "invalid-interaction",
                          .message = std::move(message),
                          .hint = "Keep it short, start each line of the interactor's with < and each of the "
                                  "solution's with >, and put --- between passes.",
                          .file = file,
                          .line = line});
    };
    if (Bytes{fs::file_size(file)} > largest_interaction) {
        refuse("this dialogue is larger than " + to_text(largest_interaction), 0);
    }
    const std::string text = read_text_file(file);
    std::vector<ScriptPass> passes(1);
    for (int number = 0; const std::string_view line : lines_of(text)) {
        ++number;
        if (trimmed(line) == "---") {
            passes.emplace_back();
        } else if (line.starts_with('>') || is_interactors_line(line)) {
            passes.back().push_back({.number = number, .text = std::string(line)});
        } else if (!line.starts_with('<') && !trimmed(line).empty()) {
            refuse("this line does not say who speaks", number);
        }
    }
    return passes;
}

std::string quoted_line(std::string_view line) {
    return "\"" + excerpt(trimmed(line.substr(1)), Bytes{100}) + "\"";
}

std::optional<ReplayFault> compare_with_script(const ScriptPass& script, const std::string& transcript,
                                               const grading::Interaction& replay) {
    std::vector<std::string_view> said = lines_of(transcript);
    std::erase_if(said, [](std::string_view line) { return !is_interactors_line(line); });
    if (replay.deadlocked) {
        // The rest is only the interactor's reaction to the end of its input.
        said.resize(std::min<std::size_t>(said.size(), size_of(replay.run.errors.get()).count));
    }
    const std::string cause = replay.check.message.empty() ? "" : ": " + replay.check.message;
    auto next = said.begin();
    for (const ScriptLine& line : script) {
        if (line.text.starts_with('>')) {
            continue;
        }
        if (next == said.end()) {
            return ReplayFault{
                .line = line.number,
                .message = fmt::format("the interactor {} where the file has it say {}{}",
                                       replay.deadlocked ? "waits for the solution" : "has ended",
                                       quoted_line(line.text), replay.deadlocked ? "" : cause)};
        }
        if (words_said(*next) != words_said(line.text)) {
            return ReplayFault{.line = line.number,
                               .message = fmt::format("the interactor says {} where the file has {}",
                                                      quoted_line(*next), quoted_line(line.text))};
        }
        ++next;
    }
    const int last = script.empty() ? 0 : script.back().number;
    if (replay.deadlocked) {
        return ReplayFault{.line = last,
                           .message = "the interactor and the solution end up waiting for each other"};
    }
    if (!replay.check.accepted()) {
        return ReplayFault{.line = last, .message = "the interactor does not accept this dialogue" + cause};
    }
    if (next != said.end()) {
        return ReplayFault{.line = last,
                           .message = "after this the interactor also says " + quoted_line(*next)};
    }
    return std::nullopt;
}

struct ScriptReplay {
    const ProblemContext& tools;
    const toolchain::Executable& player;
    std::string heard{};  // all that the interactor said

    grading::Interaction play(const ScriptPass& script, const toolchain::Executable& interactor,
                              TestCase test, const grading::ValidatorDirectory* earlier,
                              grading::Transcript& transcript) const {
        const TemporaryDirectory folder(tools.context.cache.scratch(), "script-");
        std::string text;
        for (const ScriptLine& line : script) {
            text += line.text + "\n";
        }
        write_file(folder.path() / "script", text);
        test.files = folder.path();
        sandbox::RunLimits limits = grading::run_limits_for(tools.problem.limits);
        limits.cpu_time = Seconds(10);
        limits.wall_time = Seconds(2);  // the time that the interactor computes is free
        return grading::interact({.judge = tools.context,
                                  .problem = tools.problem,
                                  .program = player,
                                  .limits = limits,
                                  .stop = tools.context.stop,
                                  .transcript = &transcript},
                                 interactor, tools.checker.for_interactor(test), earlier);
    }

    std::optional<ReplayFault> first_fault(const std::vector<ScriptPass>& passes, TestCase test) {
        const toolchain::Executable& interactor = tools.checker.interactors(test).front();
        std::shared_ptr<const grading::ValidatorDirectory> earlier;
        for (const ScriptPass& script : passes) {
            grading::Transcript transcript(
                {.first_lines = 2 * script.size() + 1000, .last_lines = 0, .line = largest_interaction});
            const grading::Interaction replay = play(script, interactor, test, earlier.get(), transcript);
            const std::string said = transcript.text();
            for (const std::string_view line : lines_of(said)) {
                heard += line.starts_with('<') ? line : "";
            }
            if (std::optional<ReplayFault> fault = compare_with_script(script, said, replay)) {
                return fault;
            }
            earlier = replay.check.next_pass;
            if ((earlier == nullptr) != (&script == &passes.back())) {
                return ReplayFault{.line = script.empty() ? 0 : script.back().number,
                                   .message = earlier ? "after this the interactor asks for another pass"
                                                      : "after this the interactor asks for no further pass"};
            }
            test.input = earlier ? earlier->next_input() : test.input;
            test.verbatim_input = true;
        }
        return std::nullopt;
    }
};

void check_interaction(const ProblemContext& tools, const TestCase& test, Findings& findings) {
    const fs::path& file = test.stand_ins.interaction;
    const std::vector<ScriptPass> passes = read_script(file);
    const Program source{
        .name = "the player of sample dialogues",
        .language = "cpp",
        .files = {{toolchain::lone_file_name(toolchain::language_named("cpp")), script_player_source}}};
    const toolchain::Executable player = grading::build_or_blame(tools.context, source, file);
    ScriptReplay first{.tools = tools, .player = player};
    const std::optional<ReplayFault> fault = first.first_fault(passes, test);
    if (!fault) {
        return;
    }
    // No file can match an interactor that draws its own random numbers.
    wait_for_next_second();
    ScriptReplay second{.tools = tools, .player = player};
    second.first_fault(passes, test);
    const bool varies = first.heard != second.heard;
    // In the older formats the file is only an illustration.
    const bool is_rule = tools.problem.format == PackageFormat::icpc_2025_09 && !varies;
    findings.all.push_back(
        {.severity = is_rule ? Severity::error : Severity::warning,
         .diagnostic = {
             .code = "interaction-mismatch",
             .message = fmt::format("on {}, {}", test.name, fault->message),
             .hint =
                 varies ? "The interactor says something else each time. Take its seed from the test's input."
                        : "Mend the file, the test or the interactor. < starts a line of the interactor's, "
                          "and > one of the solution's.",
             .file = file,
             .line = fault->line}});
}

}  // namespace

void check_interactions(const ProblemContext& tools, const std::vector<TestCase>& tests, Findings& findings) {
    for (const TestCase& test : tests) {
        if (test.stand_ins.interaction.empty() || tools.checker.interactors(test).empty()) {
            continue;
        }
        tools.context.progress.show("Replaying the sample dialogues", 0, 0);
        try {
            check_interaction(tools, test, findings);
        } catch (const InputError& error) {
            const bool is_rule = tools.problem.format == PackageFormat::icpc_2025_09;
            findings.all.push_back({.severity = is_rule ? Severity::error : Severity::warning,
                                    .diagnostic = error.diagnostic()});
        }
    }
}

}  // namespace judge::authoring
