#include "judge/authoring/export/export.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/authoring/export/export_programs.hpp"
#include "judge/authoring/export/export_task.hpp"
#include "judge/authoring/matrix/time_limit.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/testdata/test_set.hpp"
#include "judge/package/archive/archive.hpp"
#include "judge/package/archive/archive_writer.hpp"
#include "judge/package/names.hpp"
#include "judge/package/reader.hpp"

namespace judge::authoring {
namespace {

// As this judge reads them, since others would pass on a byte-order mark or CRLF.
void export_tests(const package::PackageWriter& writer, const std::vector<TestCase>& tests) {
    const Problem& problem = writer.problem;
    for (const TestCase& test : tests) {
        const std::string name = "data/" + test.name;
        copy_rest(grading::open_test_input(test).get(),
                  create_file(writer.directory / (name + ".in"), 0644).get());
        copy_rest(grading::open_test_file(test.answer).get(),
                  create_file(writer.directory / (name + ".ans"), 0644).get());
        for (const char* ending : {".files", ".interaction", ".png", ".jpg", ".jpeg", ".svg"}) {
            writer.copy(problem.directory / (name + ending), name + ending);
        }
        writer.copy(test.stand_ins.interaction, name + ".interaction");
    }
    const fs::path samples = problem.directory / "data/sample";
    for (const fs::path& file :
         fs::is_directory(samples) ? sorted_entries(samples) : std::vector<fs::path>()) {
        const fs::path ending = file.extension();
        if (ending == ".interaction" ||
            (!writer.legacy && (ending == ".out" || ending == ".statement" || ending == ".download"))) {
            writer.copy(file, "data/sample" / file.filename());
        }
    }
    for (const char* folder : {"data/invalid_input", "data/invalid_output", "data/valid_output"}) {
        if (!writer.legacy && !problem.is_legacy()) {
            writer.copy(problem.directory / folder, folder);
        }
    }
}

// A package keeps its tests in sample/ and secret/, under plain names, and needs a secret one.
void arrange_loose_tests(Problem& problem) {
    if (problem.tests.empty()) {
        throw InputError({.code = "cannot-export",
                          .message = "none of these inputs has an answer",
                          .hint = "Save each answer beside its input, as 1.out for 1.in.",
                          .file = problem.directory});
    }
    const bool has_only_samples = std::ranges::all_of(problem.tests, &TestCase::is_sample);
    const std::size_t digits = std::to_string(problem.tests.size()).size();
    std::vector<TestCase> arranged;
    for (const bool samples : {true, false}) {
        for (std::size_t index = 0; index < problem.tests.size(); ++index) {
            TestCase test = problem.tests[index];
            if (test.is_sample() == samples || has_only_samples) {
                // The number keeps 2 before 10.
                test.name = fmt::format("{}/{:0{}}-{}", samples ? "sample" : "secret", index + 1, digits,
                                        package::plain_file_name(test.name));
                test.marked_sample = false;
                arranged.push_back(std::move(test));
            }
        }
    }
    problem.tests = std::move(arranged);
}

void note_unstated(package::PackageWriter& writer) {
    const Problem& problem = writer.problem;
    if (problem.assumed.time_limit || problem.assumed.memory_limit || problem.assumed.checker) {
        writer.notes.push_back(
            fmt::format("The package has {}, {} and the checker {}, of which those that no judge.yaml states "
                        "were assumed.",
                        to_text(problem.limits.time), to_text(problem.limits.memory), problem.checker));
    }
    for (const TestCase& test : problem.unanswered_tests) {
        writer.notes.push_back(fmt::format("The input {} has no answer, and is left out.", test.name));
    }
    if (problem.limits.processes > 1) {
        writer.notes.emplace_back("The number of processes is left out, so other judges may allow only one.");
    }
}

void note_differences(package::PackageWriter& writer) {
    const Problem& problem = writer.problem;
    const Problem read_back = package::read_package(writer.directory);
    if (problem.tests.size() != read_back.tests.size()) {
        writer.refuse("all of these tests");
    }
    if (!std::ranges::equal(problem.tests, read_back.tests, {}, &TestCase::name, &TestCase::name)) {
        writer.notes.emplace_back("The tests run in another order, so another failure may come first.");
    }
    if (!problem.hints.empty()) {
        writer.notes.emplace_back("The hints are left out, as only this judge shows them.");
    }
    if (problem.lookup_table_rule) {
        writer.notes.emplace_back(
            "The lookup-table audit is left out, so other judges accept a table of the answers.");
    }
    if (problem.generation) {
        writer.notes.emplace_back("The tests are written out; their generators are left out.");
        if (!problem.generation->validation_tests.empty()) {
            writer.notes.emplace_back(
                "The invalid and valid cases that only generators.yaml has are left out.");
        }
    }
    writer.notes.emplace_back(
        "Other judges may report MLE and OLE as RTE, leave stderr out of the output limit, and not repeat a "
        "run "
        "that is close to the time limit.");
}

[[noreturn]] void refuse_output(const fs::path& output, std::string message) {
    throw InputError({.code = "cannot-write",
                      .message = std::move(message),
                      .hint = "Give --output a new name, in a directory that you may write to.",
                      .file = output});
}

// Another ending promises a kind of file that is not written.
void require_package_name(const fs::path& output) {
    const std::string ending = lower_case(output.extension().native());
    const std::vector<std::string> others = split(
        ".7z .bz2 .csv .doc .docx .gz .htm .html .json .md .pdf .rar .tar .tex .tgz .txt .xml .xz .yaml .yml "
        ".zst",
        " ");
    if (std::ranges::count(others, ending) > 0) {
        throw InputError(
            {.code = "cannot-write",
             .message = fmt::format("export writes a problem package, and not a {} file", ending),
             .hint = "Give --output the name of a directory, or one that ends in .zip or .kpp.",
             .file = output});
    }
}

// Beside the output, so that it appears whole or not at all.
TemporaryDirectory workplace_for(const fs::path& output) {
    std::error_code unusable;
    const bool is_empty_folder = fs::is_directory(fs::symlink_status(output, unusable)) &&
                                 fs::is_empty(output, unusable) && !package::has_archive_extension(output);
    if (fs::exists(fs::symlink_status(output, unusable)) && !is_empty_folder) {
        refuse_output(output, "this exists already, and nothing is overwritten");
    }
    try {
        fs::create_directories(output.parent_path());
        return {output.parent_path(), ".judge-export-"};
    } catch (const std::system_error& error) {
        refuse_output(output, "cannot write here: " + error.code().message());
    }
}

}  // namespace

ExportReport export_package(grading::JudgeContext& context, Problem problem, bool legacy, fs::path output) {
    output = fs::absolute(output).lexically_normal();
    output = output.has_filename() ? output : output.parent_path();
    require_package_name(output);
    if (problem.format == PackageFormat::loose) {
        arrange_loose_tests(problem);
    }
    const TemporaryDirectory workplace = workplace_for(output);
    package::PackageWriter writer{
        .problem = problem, .legacy = legacy, .directory = workplace.path() / "package"};
    grading::TestSet task_tests;  // keeps the generated ones in place
    if (problem.is_olympiad_task()) {
        require_exportable_task(writer);
        task_tests = grading::build_tests(context, problem, grading::Selection::all);
        problem.tests = task_tests.tests;
        arrange_task_as_package(writer, problem);
    }
    package::require_expressible(writer);
    const bool gives_scores = package::write_settings(writer);
    const bool custom = export_tools(writer);
    if (!problem.timing.limit_is_stated) {
        problem = with_time_limit(context, problem);
    }
    const grading::TestSet set = grading::build_tests(context, problem, grading::Selection::all);
    context.progress.show("Writing the package", 0, 0);
    export_tests(writer, set.tests);
    package::write_manifest(writer, {.custom = custom, .gives_scores = gives_scores});
    package::write_statement(writer);
    const std::size_t solutions = export_solutions(writer);
    note_unstated(writer);
    note_differences(writer);
    fs::path made = writer.directory;
    if (package::has_archive_extension(output)) {
        made = workplace.path() / "archive";
        package::write_archive(writer.directory, made);
    }
    fs::rename(made, output);
    return {.tests = set.tests.size(), .solutions = solutions, .notes = std::move(writer.notes)};
}

}  // namespace judge::authoring
