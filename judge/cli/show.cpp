#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/encoding.hpp"
#include "judge/base/text.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/report_json.hpp"
#include "judge/cli/report_text.hpp"
#include "judge/cli/statement_text.hpp"
#include "judge/grading/test_set.hpp"

namespace judge::cli {
namespace {

struct Sample {
    std::string name;
    std::string input;
    std::string answer;
};

// The format lets a package show other files than those that it judges with.
std::string displayed(const fs::path& judged, std::initializer_list<const char*> stand_ins) {
    fs::path shown = judged;
    for (const char* extension : stand_ins) {
        if (const fs::path stand_in = fs::path(judged).replace_extension(extension);
            fs::is_regular_file(stand_in)) {
            shown = stand_in;
        }
    }
    return plain_text(read_file(shown, mebibytes(1)));
}

std::vector<Sample> read_samples(const Invocation& invocation, const Problem& problem) {
    std::optional<Machine> machine;
    grading::TestSet set{.tests = problem.tests, .generated = {}};
    std::erase_if(set.tests, [](const TestCase& test) { return !test.is_sample(); });
    if (!std::ranges::all_of(set.tests, &TestCase::is_complete)) {
        set =
            grading::build_tests(machine.emplace(invocation).workshop, problem, grading::Selection::samples);
    }
    std::vector<Sample> samples;
    samples.reserve(set.tests.size());
    for (const TestCase& test : set.tests) {
        // What an interactor reads may be a secret, and is not what a solution gets.
        if (problem.interactive && !fs::exists(fs::path(test.input).replace_extension(".in.statement"))) {
            continue;
        }
        samples.push_back({.name = test.name,
                           .input = displayed(test.input, {".in.statement"}),
                           .answer = displayed(test.answer, {".out", ".ans.statement"})});
    }
    return samples;
}

// Recorded dialogues, in which "<" starts a line that the solution reads and ">" one that it writes.
std::vector<std::string> read_interactions(const Problem& problem) {
    const fs::path folder = problem.directory / "data/sample";
    std::vector<std::string> dialogues;
    for (const fs::path& file : fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>()) {
        if (file.extension() == ".interaction") {
            dialogues.push_back(plain_text(read_file(file, mebibytes(1))));
        }
    }
    return dialogues;
}

std::string read_statement(const Problem& problem) {
    if (problem.statement.empty()) {
        return "This package has no statement.\n";
    }
    if (problem.statement.extension() == ".pdf") {
        return fmt::format("The statement is in {}.\n", problem.statement.native());
    }
    return replace_each(plain_text(read_file(problem.statement, mebibytes(1))), problem.constants);
}

}  // namespace

ExitCode show(const Invocation& invocation, const std::string& name) {
    Console& console = invocation.console;
    const Problem problem = load_problem(invocation, name);
    const std::string statement = read_statement(problem);
    const std::vector<Sample> samples = read_samples(invocation, problem);
    if (console.wants_json()) {
        Json json{{"problem", summary_json(problem)},
                  {"statement", statement},
                  {"samples", Json::array()},
                  {"interactions", read_interactions(problem)}};
        for (const Sample& sample : samples) {
            json["samples"].push_back(
                {{"name", sample.name}, {"input", sample.input}, {"answer", sample.answer}});
        }
        console.print_json(json);
        return ExitCode::success;
    }
    std::string text =
        fmt::format("{} ({})\nTime limit {}, memory limit {}\n\n{}",
                    console.styled(Style::bold, printable_line(problem.name)), printable_line(problem.id),
                    problem.timing.limit_is_stated ? to_text(problem.limits.time) : "not stated",
                    to_text(problem.limits.memory), statement_text(console, statement));
    for (std::size_t index = 0; index < samples.size(); ++index) {
        text += text_block(console, fmt::format("Sample input {}", index + 1), samples[index].input, 100);
        text += text_block(console, fmt::format("Sample output {}", index + 1), samples[index].answer, 100);
    }
    for (const std::string& dialogue : read_interactions(problem)) {
        text += text_block(console, "Sample interaction (you read <, and write >)", dialogue, 100);
    }
    if (!problem.sources.empty()) {
        text += printable(fmt::format("\nSource: {}\n", fmt::join(problem.sources, "; ")));
    }
    console.print(text);
    return ExitCode::success;
}

}  // namespace judge::cli
