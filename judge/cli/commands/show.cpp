#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/cli/history.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/report/report_text.hpp"
#include "judge/cli/report/statement_text.hpp"
#include "judge/grading/testdata/samples.hpp"
#include "judge/grading/testdata/test_set.hpp"
#include "judge/model/report_json.hpp"
#include "judge/statement/read/read.hpp"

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

// As the package has it. `kind` is "statement" or "editorial".
std::string read_document(const Problem& problem, const fs::path& file, std::string_view kind) {
    if (file.empty()) {
        return fmt::format("This package has no {}.\n", kind);
    }
    if (file.extension() == ".pdf") {
        return fmt::format("The {} is in {}.\n", kind, file.native());
    }
    return replace_each(read_text_file(file, mebibytes(1)), problem.constants);
}

std::string document_text(const Invocation& invocation, const Problem& problem, const fs::path& file,
                          const std::string& source) {
    if (!statement::is_readable(file)) {
        return printable(source);
    }
    const statement::Document document = statement::read_document(problem, file);
    for (const Diagnostic& loss : document.losses) {
        spdlog::warn("{}", printable_line(loss.located_message()));
    }
    return statement_text(invocation.console, document);
}

ExitCode show_editorial(const Invocation& invocation, const Problem& problem,
                        const ShowArguments& arguments) {
    Console& console = invocation.console;
    const bool solved = was_solved(problem);
    const bool open = solved || arguments.spoil || problem.editorial.empty();
    const std::string source = open ? read_document(problem, problem.editorial, "editorial") : "";
    if (console.wants_json()) {
        console.print_json({{"problem", {{"id", problem.id}}},
                            {"solved", solved},
                            {"open", open},
                            {"editorial", open && !problem.editorial.empty() ? Json(source) : Json()}});
    } else if (open) {
        console.print(document_text(invocation, problem, problem.editorial, source));
    } else {
        console.print(
            printable(fmt::format("The editorial opens once the problem is solved: judge grade {} SOURCE\n"
                                  "To read it now, add --spoil.\n",
                                  arguments.problem)));
    }
    return open ? ExitCode::success : ExitCode::rejected;
}

}  // namespace

ExitCode show(const Invocation& invocation, const ShowArguments& arguments) {
    Console& console = invocation.console;
    const Problem problem = load_problem(invocation, arguments.problem);
    if (arguments.editorial) {
        return show_editorial(invocation, problem, arguments);
    }
    const std::string statement = read_document(problem, problem.statement, "statement");
    const std::vector<grading::Sample> samples = read_samples(invocation, problem);
    if (console.wants_json()) {
        Json json{{"problem", summary_json(problem)},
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
    std::string text = fmt::format(
        "{} ({})\nTime limit {}, memory limit {}\n\n{}",
        console.styled(Style::bold, printable_line(problem.name)), printable_line(problem.id),
        problem.timing.limit_is_stated ? to_text(problem.limits.time) : "not stated",
        to_text(problem.limits.memory), document_text(invocation, problem, problem.statement, statement));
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
