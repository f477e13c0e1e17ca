#include "judge/authoring/export/export_programs.hpp"

#include <fmt/ranges.h>

#include <set>

#include "judge/authoring/export/export_task.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/package/names.hpp"
#include "judge/package/solutions/labels.hpp"
#include "judge/package/testlib.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::authoring {
namespace {

using package::PackageWriter;

constexpr std::string_view script_start = "#!/bin/sh\n";

// These put the ICPC protocol around testlib's.
constexpr std::string_view run_input_validator = R"("$(dirname "$0")/validator" "$@"
case $? in
    0 | 42) exit 42 ;;
esac
exit 43
)";
constexpr std::string_view start_of_judging = R"(here=$(dirname "$0")
conclude() {
    case $1 in
        0) ;;
        1 | 2 | 4 | 8) exit 43 ;;
        *) exit 1 ;;
    esac
}
)";
constexpr std::string_view take_output = R"(cat >"$3/output"
)";
constexpr std::string_view run_interactor =
    R"("$here/interactor" "$1" "$3/output" "$2" 2>>"$3/judgemessage.txt"
conclude $?
)";
constexpr std::string_view run_checker =
    R"("$here/checker" "$1" "$3/output" "$2" 2>>"$3/judgemessage.txt"
conclude $?
)";
constexpr std::string_view end_of_judging = R"(rm -f "$3/output"
exit 42
)";

void write_program(const PackageWriter& writer, const Program& program, const fs::path& folder) {
    const bool is_script = program.language == toolchain::script_language;
    const std::string built_as =
        program.is_directory ? "" : toolchain::lone_file_name(toolchain::language_named(program.language));
    for (const auto& [name, content] : program.files) {
        fs::remove(writer.directory / folder / name);  // a header that two programs share
        writer.write(folder / (name == built_as ? package::plain_file_name(program.name) : name), content,
                     is_script && (name == "build" || name == "run" || content.starts_with("#!")));
    }
}

// Returns the command that builds it under the name `role`.
std::string write_testlib_program(const PackageWriter& writer, const fs::path& source, const fs::path& folder,
                                  const std::string& role) {
    Program program = grading::read_tool(writer.problem, source);
    if (grading::language_code_of(program) != "cpp") {
        writer.refuse(writer.problem.is_olympiad_task() ? "a task's checker or interactor that is not in C++"
                                                        : "a testlib program that is not in C++");
    }
    program.name = role + ".cpp";
    write_program(writer, program, folder);
    // The name of a file is no safe word for a script, so the shell finds a directory's sources itself.
    const std::string sources =
        program.is_directory ? "$(find . -name '*.cpp' -o -name '*.cc' -o -name '*.cxx')" : program.name;
    return fmt::format("c++ {} -O2 -I . -o {} {} || exit\n",
                       fmt::join(toolchain::language_named(program.language).flags, " "), role, sources);
}

void write_scripts(const PackageWriter& writer, const fs::path& folder, std::string_view build,
                   std::string_view run) {
    writer.write(folder / "build", fmt::format("{}{}", script_start, build), true);
    writer.write(folder / "run", fmt::format("{}{}", script_start, run), true);
}

void export_testlib_checker(const PackageWriter& writer, const fs::path& folder) {
    const Problem& problem = writer.problem;
    std::string build;
    std::string run(start_of_judging);
    if (problem.interactive) {
        build += write_testlib_program(writer, problem.interactor, folder, "interactor");
    }
    run += problem.interactive ? run_interactor : take_output;
    if (!problem.interactor_has_last_word()) {
        build += write_testlib_program(writer, problem.checker_place(), folder, "checker");
        run += run_checker;
    }
    write_scripts(writer, folder, build, run.append(end_of_judging));
}

// As one unit, which compiles several times sooner, and in one folder, as BAPCtools needs.
void export_builtin_checker(const PackageWriter& writer, const fs::path& folder) {
    const fs::path sources = bundled_data_directory() / "checkers";
    std::string unit = fmt::format("#define CHECKER_NAME \"{}\"\n", writer.problem.checker);
    for (const fs::path& file : list_files(sources, is_hidden, package::most_package_files)) {
        if (file.extension() == ".cpp" || file.extension() == ".hpp") {
            writer.write(folder / file.filename(),
                         replace_each(read_file(sources / file), {{"#include \"../", "#include \""},
                                                                  {"#include \"detail/", "#include \""}}));
            unit +=
                file.extension() == ".cpp" ? fmt::format("#include \"{}\"\n", file.filename().native()) : "";
        }
    }
    writer.write(folder / "validator.cpp", unit);
    writer.write(folder / "build", fmt::format("{}c++ -std=c++20 -O2 -o run validator.cpp\n", script_start),
                 true);
}

// A program in a language that we lack is copied as it is.
void export_tool(const PackageWriter& writer, const fs::path& source, const fs::path& parent) {
    if (fs::is_directory(source) || toolchain::language_of(source) != nullptr) {
        const Program program = grading::read_tool(writer.problem, source);
        const bool is_lone = !program.is_directory && program.files.size() == 1;
        write_program(writer, program,
                      is_lone || !parent.native().ends_with('s') ? parent : parent / source.stem());
    } else {
        writer.copy(source, parent / source.filename());
    }
}

void export_input_validator(const PackageWriter& writer, const fs::path& source) {
    const auto is_plain_testlib = [&] {
        if (!fs::is_directory(source) && toolchain::language_of(source) == nullptr) {
            return false;
        }
        const Program program = grading::read_tool(writer.problem, source);
        return grading::language_code_of(program) == "cpp" && package::uses_testlib(program.files);
    };
    if (writer.problem.format == PackageFormat::polygon || is_plain_testlib()) {
        const fs::path own = fs::path("input_validators") / package::plain_file_name(source.stem().native());
        write_scripts(writer, own, write_testlib_program(writer, source, own, "validator"),
                      run_input_validator);
    } else {
        export_tool(writer, source, "input_validators");
    }
}

void export_output_validators(const PackageWriter& writer, const fs::path& folder) {
    const Problem& problem = writer.problem;
    for (const fs::path& source : problem.output_validators) {
        for (const auto& [name, content] : grading::read_tool(problem, source).files) {
            if (writer.legacy && problem.scoring && contains(content, "score_multiplier.txt")) {
                writer.refuse("a validator's score_multiplier.txt");
            }
            if (!writer.legacy && problem.has_legacy_groups && problem.scoring &&
                contains(content, "score.txt")) {
                writer.refuse("a legacy validator's score.txt, for which it has stricter rules");
            }
        }
        export_tool(writer, source, folder);
    }
}

bool must_fail_a_test(const package::ExampleSubmission& submission) {
    return submission.subtask_labels &&
           std::ranges::any_of(*submission.subtask_labels, [](const SubtaskLabel& label) {
               return !label.full_score && !label.partial_score;
           });
}

void copy_source(const PackageWriter& writer, const fs::path& from, const fs::path& name) {
    if (!fs::is_directory(from)) {
        writer.write(name, writer.with_constants(without_bom_or_crlf(read_file(from))));
        return;
    }
    for (const fs::path& file : list_files(from, is_hidden, package::most_package_files)) {
        copy_source(writer, from / file, name / file);
    }
}

}  // namespace

bool export_tools(PackageWriter& writer) {
    const Problem& problem = writer.problem;
    const fs::path folder = writer.legacy ? "output_validators" : "output_validator";
    if (problem.checker_protocol != Protocol::icpc && problem.checker_protocol != Protocol::testlib) {
        const fs::path own = writer.legacy ? folder / "checker" : folder;
        write_scripts(writer, own, write_testlib_program(writer, problem.checker_place(), own, "checker"),
                      task_checker_script(problem.checker_protocol));
        return true;
    }
    for (const fs::path& source : problem.input_validators) {
        export_input_validator(writer, source);
    }
    if (problem.checker_protocol == Protocol::testlib) {
        export_testlib_checker(writer, writer.legacy ? folder / "testlib" : folder);
    } else {
        export_output_validators(writer, folder);
    }
    if (!problem.static_tests.empty()) {
        export_tool(writer, problem.static_validator, "static_validator");
    }
    if (writer.legacy && !problem.grader.empty()) {
        export_tool(writer, problem.grader, "graders");
    }
    // `tokens` is the format's own default.
    if (problem.output_validators.empty() && problem.interactor.empty() && problem.checker != "tokens") {
        export_builtin_checker(writer, writer.legacy ? folder / problem.checker : folder);
    }
    return problem.checker != "tokens" || !problem.interactor.empty();
}

std::size_t export_solutions(PackageWriter& writer) {
    const Problem& problem = writer.problem;
    for (const auto& [language, files] : problem.included_files) {
        for (const auto& [name, content] : files) {
            writer.write(fs::path("include") / language / name, content);
        }
    }
    std::set<std::string> labels{"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"};
    labels.merge(writer.legacy ? std::set<std::string>{"partially_accepted"}
                               : std::set<std::string>{"rejected", "brute_force"});
    const bool keeps_expectations = !writer.legacy && fs::exists(package::expectations_file(problem));
    const std::vector<package::ExampleSubmission> submissions = package::read_submissions(problem).all;
    std::vector<std::string> left_out;
    for (const package::ExampleSubmission& submission : submissions) {
        const std::string folder = submission.name.substr(0, submission.name.find('/'));
        const std::string label = (submission.is_partial || must_fail_a_test(submission)) && !writer.legacy
                                      ? "rejected"
                                      : package::standard_label(folder);
        const bool only_writes_outputs = problem.submit_answer && submission.subtask_labels;
        if (keeps_expectations ||
            (labels.contains(label) && submission.entry_point.empty() && !only_writes_outputs)) {
            copy_source(
                writer, submission.path,
                fs::path("submissions") / (keeps_expectations ? folder : label) / submission.path.filename());
        } else {
            left_out.push_back(submission.name);
        }
    }
    if (keeps_expectations) {
        writer.copy(package::expectations_file(problem), "submissions/submissions.yaml");
    } else if (fs::exists(package::expectations_file(problem))) {
        writer.notes.emplace_back(
            "submissions.yaml is left out, so each solution is held only to its folder.");
    }
    if (!left_out.empty()) {
        writer.notes.push_back(
            fmt::format("These have a label or an entry point that the format lacks, and are left out: {}.",
                        listed(left_out)));
    }
    return submissions.size() - left_out.size();
}

}  // namespace judge::authoring
