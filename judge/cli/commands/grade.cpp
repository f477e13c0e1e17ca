#include "judge/cli/commands/grade.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <mutex>
#include <nlohmann/json.hpp>
#include <variant>

#include "judge/audit/audit.hpp"
#include "judge/authoring/explain/explain.hpp"
#include "judge/authoring/explain/explanation_json.hpp"
#include "judge/authoring/matrix/time_limit.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/history.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/report/report_text.hpp"
#include "judge/cli/testing/missing_file.hpp"
#include "judge/cli/testing/submission.hpp"
#include "judge/cli/testing/test_choice.hpp"
#include "judge/cli/testing/test_json.hpp"
#include "judge/grading/grader.hpp"
#include "judge/model/report_json.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::cli {
namespace {

using Submitted = std::variant<Program, grading::SubmittedAnswers>;

struct GradedSource {
    GradeReport graded;
    bool was_asked_to_explain = false;
    std::optional<authoring::Explanation> explanation{};

    bool could_be_explained() const {
        return !was_asked_to_explain && authoring::test_to_explain(graded) != nullptr;
    }
};

using Graded = std::variant<GradedSource, InputError>;

std::string mention_of_explain(const Console& console) {
    return console.styled(Style::dim, "Add --explain to find out why a test fails.") + "\n";
}

grading::SubmittedAnswers read_outputs(const Problem& problem, const std::string& source) {
    grading::SubmittedAnswers answers(problem, source);
    for (const fs::path& file : answers.unmatched()) {
        spdlog::warn("{} is named after no test, and is left out", printable_line((source / file).native()));
    }
    return answers;
}

Json report_of(const Problem& problem, const GradedSource& attempt, const std::string& source) {
    Json report = judge::to_json(attempt.graded);
    report["submission"]["path"] = source;
    add_loose_fields(problem, attempt.graded, report);
    if (attempt.was_asked_to_explain) {
        report["explanation"] =
            attempt.explanation ? authoring::explanation_json(*attempt.explanation) : Json();
    }
    return report;
}

// Prints each source's line in the order given, as soon as those before it are done.
class Table {
public:
    Table(Console& console, const Problem& problem, const std::vector<std::string>& sources)
        : console_(console), problem_(problem), sources_(sources) {
        for (const std::string& source : sources) {
            width_ = std::max(width_, printable_line(source).size());
        }
        if (!console_.wants_json()) {
            console_.print(table_heading(console_, width_));
        }
    }

    void add(std::size_t index, Graded graded) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(index, std::move(graded));
        while (auto next = waiting_.extract(printed_)) {
            const std::string& source = sources_[printed_++];
            std::visit([&](const auto& result) { print(source, result); }, next.mapped());
        }
    }

    ExitCode finish() {
        if (!console_.wants_json()) {
            console_.print(fmt::format("{}\n{} of {} accepted\n",
                                       could_explain_ ? "\n" + mention_of_explain(console_) : "", accepted_,
                                       sources_.size()));
        }
        return exit_code_;
    }

private:
    void print(const std::string& source, const GradedSource& attempt) {
        const GradeReport& graded = attempt.graded;
        could_explain_ = could_explain_ || attempt.could_be_explained();
        accepted_ += graded.verdict == Verdict::accepted ? 1 : 0;
        exit_code_ = std::max(exit_code_, exit_code_of(graded.verdict));
        if (console_.wants_json()) {
            console_.print_json(report_of(problem_, attempt, source));
        } else {
            console_.print(table_row(console_, source, width_, graded) +
                           (attempt.explanation ? "  " + explanation_line(*attempt.explanation) + "\n" : ""));
        }
    }

    void print(const std::string& source, const InputError& error) {
        exit_code_ = std::max(exit_code_, ExitCode::bad_input);
        if (console_.wants_json()) {
            console_.report(error);
        } else {
            console_.print(unusable_row(console_, source, width_,
                                        error.diagnostic().message + ". " + error.diagnostic().hint));
        }
    }

    Console& console_;
    const Problem& problem_;
    const std::vector<std::string>& sources_;
    std::size_t width_ = std::string_view("Source").size();
    std::mutex mutex_;
    std::map<std::size_t, Graded> waiting_;
    std::size_t printed_ = 0;
    std::size_t accepted_ = 0;
    bool could_explain_ = false;
    ExitCode exit_code_ = ExitCode::success;
};

void warn_of_remarks(const Problem& problem) {
    for (const Diagnostic& remark : problem.remarks) {
        // What is honoured in spite of the version changes nothing here, and is for `verify` to tell.
        if (remark.code != "mixed-versions") {
            spdlog::warn("{}", printable_line(remark.located_message()));
        }
    }
}

grading::GradeOptions grade_options(const Problem& problem, const GradeArguments& arguments) {
    grading::GradeOptions options{
        .selection = arguments.samples ? grading::Selection::samples : grading::Selection::all,
        .go_on_after_failure = arguments.all,
        .only_tests = tests_meant_by(problem, arguments.tests)};
    if (arguments.shows_every_test) {
        options.detail = grading::Detail::everything;
    } else if (problem.format == PackageFormat::loose) {
        options.detail = grading::Detail::differences;
    }
    return options;
}

void print_report(Console& console, const Problem& problem, const GradedSource& made,
                  const std::string& source, const ReportStyle& style) {
    if (console.wants_json()) {
        console.print_json(report_of(problem, made, source));
    } else {
        console.print(full_report(console, made.graded, style) +
                      (made.explanation ? explanation_report(console, *made.explanation) : "") +
                      (made.could_be_explained() ? mention_of_explain(console) : ""));
    }
}

}  // namespace

ExitCode grade(const Invocation& invocation, const GradeArguments& arguments) {
    Problem problem = load_problem(invocation, arguments.problem);
    return grade_on(invocation, start_machine(invocation), std::move(problem), arguments);
}

ExitCode grade_on(const Invocation& invocation, StartingMachine starting, Problem problem,
                  const GradeArguments& arguments) {
    warn_of_remarks(problem);
    apply_overrides(problem, arguments.overrides);
    const grading::GradeOptions options = grade_options(problem, arguments);
    const ReportStyle style{.shows_every_test = arguments.shows_every_test,
                            .settings = settings_line(problem, problem.format == PackageFormat::loose ||
                                                                   !arguments.overrides.checker.empty())};
    // `grade` may be given other people's sources.
    const auto reach =
        arguments.shows_every_test ? toolchain::HeaderReach::anywhere : toolchain::HeaderReach::beside;
    const std::vector<std::string>& sources = arguments.sources;
    const std::string language =
        arguments.language.empty() ? "" : toolchain::language_named(arguments.language).id;
    const auto read = [&](const Problem& graded, const std::string& source) {
        return graded.submit_answer ? Submitted(read_outputs(graded, source))
                                    : Submitted(read_submission(source, language, arguments.defines,
                                                                graded.limits.code, reach));
    };
    // A mistyped name should not wait for the tests to be generated.
    const std::optional<Submitted> only =
        sources.size() == 1 ? std::optional(read(problem, sources[0])) : std::nullopt;

    const std::unique_ptr<Machine> machine = starting.get();
    const std::size_t slots = machine->pool.slots();
    const grading::Grader grader(machine->context, audit::lookup_tables,
                                 authoring::with_time_limit(machine->context, std::move(problem)), options);
    const auto attempt = [&](const Submitted& submitted) {
        GradedSource made{
            .graded = std::visit([&](const auto& one) { return grader.grade(one, slots); }, submitted),
            .was_asked_to_explain = arguments.explain};
        if (grader.problem().format != PackageFormat::loose) {
            record_attempt(grader.problem());
            if (!arguments.overrides.changes_what_passes()) {
                record_if_solved(grader.problem(), made.graded);
            }
        }
        if (const Program* program = std::get_if<Program>(&submitted)) {
            advise_on_missing_files(grader.problem(), *program, made.graded);
            made.explanation = arguments.explain ? authoring::explain(machine->context, grader.problem(),
                                                                      *program, made.graded)
                                                 : std::nullopt;
        }
        return made;
    };
    Console& console = invocation.console;
    if (only) {
        const GradedSource made = attempt(*only);
        print_report(console, grader.problem(), made, sources[0], style);
        return exit_code_of(made.graded.verdict);
    }

    if (!style.settings.empty() && !console.wants_json()) {
        console.print(console.styled(Style::dim, style.settings) + "\n");
    }
    Table table(console, grader.problem(), sources);
    // The pool keeps the sources together to one run a core.
    parallel_for(sources.size(), slots, [&](std::size_t index) {
        try {
            table.add(index, attempt(read(grader.problem(), sources[index])));
        } catch (const InputError& error) {
            table.add(index, error);
        }
    });
    return table.finish();
}

}  // namespace judge::cli
