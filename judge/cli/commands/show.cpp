#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/report/report_text.hpp"
#include "judge/cli/report/statement_text.hpp"
#include "judge/grading/report_json.hpp"
#include "judge/grading/testdata/samples.hpp"
#include "judge/grading/testdata/test_set.hpp"

namespace judge::cli {
namespace {

std::vector<grading::Sample> read_samples(const Invocation& invocation, const Problem& problem) {
    std::optional<Machine> machine;
    grading::TestSet set{.tests = problem.tests, .generated = {}};
    std::erase_if(set.tests, [](const TestCase& test) { return !test.is_sample(); });
    if (!std::ranges::all_of(set.tests, &TestCase::is_complete)) {
        set = grading::build_tests(machine.emplace(invocation).context, problem, grading::Selection::samples);
    }
    return grading::shown_samples(problem, set.tests);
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
    const std::vector<grading::Sample> samples = read_samples(invocation, problem);
    if (console.wants_json()) {
        Json json{{"problem", grading::summary_json(problem)},
                  {"statement", statement},
                  {"samples", Json::array()},
                  {"interactions", grading::shown_interactions(problem)}};
        for (const grading::Sample& sample : samples) {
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
    for (const std::string& dialogue : grading::shown_interactions(problem)) {
        text += text_block(console, "Sample interaction (you read <, and write >)", dialogue, 100);
    }
    if (!problem.sources.empty()) {
        text += printable(fmt::format("\nSource: {}\n", fmt::join(problem.sources, "; ")));
    }
    console.print(text);
    return ExitCode::success;
}

}  // namespace judge::cli
