#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/classroom/class_json.hpp"
#include "judge/classroom/download/download.hpp"
#include "judge/classroom/download/handouts.hpp"
#include "judge/classroom/marking.hpp"
#include "judge/classroom/output_folder.hpp"
#include "judge/classroom/pages/feedback_page.hpp"
#include "judge/classroom/pages/report_page.hpp"
#include "judge/classroom/sheets/marks_sheet.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/report/report_text.hpp"
#include "judge/service/commands.hpp"
#include "judge/similarity/html.hpp"

namespace judge::service {
namespace {

using classroom::ClassReport;

// What `judge class` made.
struct MarkedClass {
    ClassReport report;
    std::optional<classroom::FilledGradebook> gradebook{};
    std::vector<std::string> files{};  // apart from the feedback
    std::vector<std::string> feedback{};
    std::vector<std::string> notes{};
};

classroom::Download read_class(const Invocation& invocation, const cli::ClassArguments& arguments,
                               const Problem& problem) {
    std::error_code missing;
    if (fs::equivalent(arguments.download, arguments.output, missing)) {
        throw InputError({.code = "unwritable-output",
                          .message = "the results would be taken for students' work at the next run",
                          .hint = "Give --output a folder of its own.",
                          .file = arguments.output});
    }
    // Or one student's program could read another's, or the marks.
    sandbox::require_hidden(arguments.download);
    sandbox::require_hidden(arguments.output);
    classroom::DownloadOptions options{
        .source_limit = problem.limits.code,
        .language = arguments.language,
        .name_encoding = arguments.encoding,
        .passed_over = {arguments.output, arguments.problem, arguments.gradebook}};
    options.passed_over.insert(options.passed_over.end(), arguments.base.begin(), arguments.base.end());
    invocation.console.show("Reading the download", 0, 0);
    return classroom::read_download(arguments.download, options, invocation.stop);
}

classroom::MarkingOptions marking_options(const cli::ClassArguments& arguments) {
    classroom::MarkingOptions options{.handed_out = classroom::read_handouts(arguments.base)};
    if (arguments.explain) {
        options.explaining =
            arguments.reveal ? classroom::Explaining::all_tests : classroom::Explaining::disclosed_tests;
    }
    if (arguments.search_seconds) {
        options.search_time = Seconds(*arguments.search_seconds);
    }
    return options;
}

void write_results(classroom::OutputFolder& folder, bool reveals_tests, MarkedClass& marked) {
    const ClassReport& report = marked.report;
    marked.files.push_back(folder.write("marks.csv", classroom::marks_sheet(report)));
    if (marked.gradebook) {
        marked.files.push_back(folder.write("gradebook.csv", marked.gradebook->bytes));
    }
    marked.files.push_back(folder.write("report.html", classroom::report_page(report)));
    for (const std::string& name : classroom::feedback_file_names(report)) {
        const classroom::MarkedStudent& student = report.students[marked.feedback.size()];
        marked.feedback.push_back(
            folder.write("feedback/" + name, classroom::feedback_page(report, student, reveals_tests)));
    }
    folder.finish();
    marked.notes = report.notes;
    marked.notes.insert(marked.notes.end(), folder.notes().begin(), folder.notes().end());
}

// What the teacher must know before importing it, which also goes into the report.
void add_gradebook_notes(const classroom::FilledGradebook& gradebook, ClassReport& report) {
    std::vector<std::string> names;
    for (const std::size_t index : gradebook.unmatched_students) {
        const classroom::Student& student = report.students[index].student;
        names.push_back(student.name + (student.name == student.id ? "" : " (" + student.id + ")"));
    }
    if (!names.empty()) {
        report.notes.push_back(
            fmt::format("Could not be matched to one row of the gradebook: {}.", fmt::join(names, "; ")));
    }
    if (!gradebook.unmatched_rows.empty()) {
        report.notes.push_back(
            fmt::format("In the gradebook, but matched to no work, and left as they were: {}.",
                        fmt::join(gradebook.unmatched_rows, "; ")));
    }
    for (const std::string& note : gradebook.notes) {
        report.notes.push_back("In the gradebook, " + note);
    }
}

std::string findings_text(const ClassReport& report) {
    constexpr std::size_t most_shown = 5;
    std::string text;
    for (std::size_t index = 0; index < std::min(report.bugs.size(), most_shown); ++index) {
        text += fmt::format("{}  {}\n", index == 0 ? "\nSorted by bug\n" : "", report.bugs[index].message);
    }
    if (report.bugs.size() > most_shown) {
        text += fmt::format("  and {} more in the report\n", report.bugs.size() - most_shown);
    }
    const std::vector<similarity::Pair>& pairs = report.similar.pairs;
    for (std::size_t index = 0; index < std::min(pairs.size(), most_shown); ++index) {
        text += fmt::format("{}  {}  {} and {}\n", index == 0 ? "\nSimilar submissions\n" : "",
                            similarity::percent_text(pairs[index].score),
                            report.compared[pairs[index].a].name, report.compared[pairs[index].b].name);
    }
    if (pairs.size() > most_shown) {
        text += fmt::format("  and {} more in the report\n", pairs.size() - most_shown);
    }
    return text;
}

std::string class_text(const MarkedClass& marked, const std::string& output) {
    const ClassReport& report = marked.report;
    std::string text = fmt::format("{}, {}\n", report.problem_name, classroom::summary_of_marks(report)) +
                       findings_text(report);
    std::vector<std::string> notes;
    std::size_t programs = 0;
    for (const classroom::MarkedStudent& student : report.students) {
        programs += student.judgement && student.mark ? 1U : 0U;
        if (const std::string remarks = classroom::remarks_on(student); !remarks.empty()) {
            notes.push_back(student.label + ": " + excerpt(remarks, Bytes{300}));
        }
    }
    notes.insert(notes.end(), marked.notes.begin(), marked.notes.end());
    if (!notes.empty()) {
        text += fmt::format("\nTo look at\n  {}\n", fmt::join(notes, "\n  "));
    }
    text += fmt::format("\nJudged {}{}.\n", counted(report.judged_now, "program"),
                        programs > report.judged_now
                            ? fmt::format(", and kept the results of {} more", programs - report.judged_now)
                            : "");
    if (const auto& gradebook = marked.gradebook) {
        const double maximum = gradebook->maximum.value_or(report.max_score);
        text += fmt::format(
            "Filled in {}{} under \"{}\"{}.\n", counted(gradebook->filled, "mark"),
            maximum == unbounded_score ? "" : " out of " + classroom::mark_text(maximum), gradebook->column,
            gradebook->matched_by.empty() ? "" : ", going by \"" + gradebook->matched_by + "\"");
    }
    return printable(text +
                     fmt::format("Wrote {} and feedback/ in {}.\n", fmt::join(marked.files, ", "), output));
}

Json marked_class_json(const MarkedClass& marked) {
    Json json = classroom::class_json(marked.report);
    for (std::size_t index = 0; index < marked.feedback.size(); ++index) {
        json["students"][index]["feedback"] = marked.feedback[index];
    }
    if (marked.gradebook) {
        json["gradebook"] = classroom::gradebook_json(marked.report, *marked.gradebook);
    }
    json["files"] = marked.files;
    json["notes"] = marked.notes;
    return json;
}

}  // namespace

ExitCode run(const Invocation& invocation, const cli::ClassArguments& arguments) {
    // Every mistake on the command line should show before the judging starts.
    Problem problem = cli::load_problem(invocation, arguments.problem);
    cli::apply_overrides(problem, arguments.overrides);
    const std::string settings = cli::settings_line(
        problem, problem.format == PackageFormat::loose || !arguments.overrides.checker.empty());
    const classroom::MarkingOptions options = marking_options(arguments);
    std::optional<classroom::Gradebook> gradebook;
    if (!arguments.gradebook.empty()) {
        gradebook.emplace(arguments.gradebook, arguments.column, arguments.encoding);
    }
    classroom::Download download = read_class(invocation, arguments, problem);
    for (const Diagnostic& remark : problem.remarks) {
        if (problem.format == PackageFormat::loose) {
            download.notes.push_back("Of the tests, " + printable_line(remark.message) + ".");
        }
    }
    classroom::OutputFolder folder(arguments.output);
    const classroom::ResultStore store(folder.private_directory() / "results", arguments.rejudge);

    cli::Machine machine(invocation);
    MarkedClass marked{.report = classroom::mark_class(machine.context, std::move(problem),
                                                       std::move(download.students), options, store)};
    ClassReport& report = marked.report;
    report.notes.insert(report.notes.begin(), download.notes.begin(), download.notes.end());
    if (gradebook) {
        marked.gradebook = gradebook->filled(report);
        add_gradebook_notes(*marked.gradebook, report);
    }
    invocation.console.show("Writing the pages", 0, 0);
    write_results(folder, arguments.reveal, marked);

    cli::Console& console = invocation.console;
    if (console.wants_json()) {
        console.print_json(marked_class_json(marked));
    } else {
        console.print((settings.empty() ? "" : console.styled(cli::Style::dim, settings) + "\n") +
                      class_text(marked, arguments.output));
    }
    const bool all_are_marked =
        std::ranges::all_of(report.students, [](const auto& student) { return student.mark.has_value(); });
    return all_are_marked ? ExitCode::success : ExitCode::judge_error;
}

}  // namespace judge::service
