#include "judge/package/icpc/programs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/package/icpc/leniency.hpp"
#include "judge/package/names.hpp"
#include "judge/package/testlib.hpp"

namespace judge::package {
namespace {

bool is_program(const fs::path& path) {
    const std::string name = path.filename();
    const std::vector<std::string> not_code =
        split(".h .hh .hpp .hxx .inc .md .txt .template .disabled .pyc .o .class", " ");
    return !is_hidden(name) && !name.starts_with("README") && name != "__pycache__" &&
           std::ranges::count(not_code, lower_case(path.extension().native())) == 0 &&
           (!fs::is_directory(path) || !list_files(path, is_hidden, most_package_files).empty());
}

// Whether the format has it count as absent, which its author may not expect.
bool is_passed_over(Problem& problem, const fs::path& path) {
    if (problem.is_legacy() || !is_ignored_name(path.filename().native())) {
        return false;
    }
    problem.remarks.push_back({.code = "ignored-file",
                               .message = "this is ignored, as the format does not allow its name",
                               .hint = "Remove it, or name it with letters, digits, '_', '-' and '.'.",
                               .file = path});
    return true;
}

// For a folder of programs. One with scripts of its own is a single program.
std::vector<fs::path> programs_in(Problem& problem, const fs::path& folder) {
    if (fs::is_regular_file(folder / "build") || fs::is_regular_file(folder / "run")) {
        return {folder};
    }
    std::vector<fs::path> programs =
        fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>();
    std::erase_if(programs,
                  [&](const fs::path& path) { return !is_program(path) || is_passed_over(problem, path); });
    return programs;
}

// For a folder that is one program, or holds one in a folder of its own. Empty if there is none.
fs::path program_at(Problem& problem, const fs::path& folder) {
    // Passing over what was meant as a validator would give wrong verdicts in silence.
    for (const char* ending : {"", ".cpp", ".py"}) {
        const fs::path misplaced = folder.native() + ending;
        if (!fs::is_directory(folder) && fs::exists(fs::symlink_status(misplaced))) {
            refuse_package(misplaced, "this program must be a directory",
                           fmt::format("Put its source in {}/.", folder.filename().native()));
        }
    }
    const std::vector<fs::path> parts = programs_in(problem, folder);
    if (parts.empty()) {
        return {};
    }
    return parts.size() == 1 && fs::is_directory(parts.front()) ? parts.front() : folder;
}

std::vector<fs::path> find_output_validators(Problem& problem) {
    const fs::path one = program_at(problem, problem.directory / "output_validator");
    std::vector<fs::path> several = programs_in(problem, problem.directory / "output_validators");
    if (!one.empty() && !several.empty()) {
        refuse_package(problem.directory / "output_validators", "the package also has output_validator/",
                       "Keep one of the two folders.");
    }
    if (problem.is_legacy() ? !one.empty() : !several.empty()) {
        remark_on_mixture(problem, one.empty() ? several.front() : one, "this folder");
    }
    return one.empty() ? several : std::vector{one};
}

void choose_checker(Problem& problem, const Manifest& manifest) {
    const std::vector<fs::path> found = find_output_validators(problem);
    const bool needed = manifest.custom_validation == true || problem.interactive || problem.most_passes > 1;
    if (needed && found.empty()) {
        refuse_package(problem.directory / "problem.yaml",
                       "this problem needs an output validator, and has none",
                       fmt::format("Put it in output_validator{}/.", problem.is_legacy() ? "s" : ""));
    }
    if (found.empty()) {
        return;
    }
    // Only the legacy format's own folder has to be asked for.
    const bool asked_for = manifest.custom_validation.value_or(
        !problem.is_legacy() || !is_beneath(found.front(), problem.directory / "output_validators"));
    if (needed || asked_for) {
        problem.output_validators = found;
        problem.checker = "custom";
    } else {
        problem.remarks.push_back(
            {.code = "unused-validator",
             .message = "this output validator is not used, as validation is \"default\"",
             .hint = "Add \"validation: custom\" to problem.yaml, or remove it.",
             .file = found.front()});
    }
}

// Polygon's pair may lie side by side in the validator's folder, where they are two programs.
std::vector<fs::path> testlib_programs(const Problem& problem) {
    const fs::path folder = problem.checker_place();
    std::vector<fs::path> mains;
    if (problem.interactive && problem.output_validators.size() == 1 && fs::is_directory(folder)) {
        std::ranges::copy_if(sorted_entries(folder), std::back_inserter(mains), [&](const fs::path& file) {
            const TestlibUse use = is_program(file) ? testlib_use_of(problem, file) : TestlibUse();
            return use.checks || use.interacts;
        });
    }
    return mains.size() == 2 ? mains : problem.output_validators;
}

void take_out_interactor(Problem& problem) {
    std::vector<fs::path> programs = testlib_programs(problem);
    const auto interactor = std::ranges::find_if(programs, [&](const fs::path& program) {
        return programs.size() == 1 || testlib_use_of(problem, program).interacts;
    });
    if (interactor == programs.end()) {
        refuse_package(problem.checker_place(), "the problem is interactive, but these programs are checkers",
                       "Add an interactor, which calls registerInteraction.");
    }
    problem.interactor = *interactor;
    programs.erase(interactor);
    problem.output_validators = std::move(programs);
}

void drop_checker_arguments(Problem& problem) {
    bool had_some = !std::exchange(problem.checker_arguments, {}).empty();
    for (TestCase& test : problem.tests) {
        had_some = !std::exchange(test.checker_arguments, {}).empty() || had_some;
    }
    if (had_some) {
        problem.remarks.push_back({.code = "unused-arguments",
                                   .message = "testlib takes no arguments, so the output validator gets none",
                                   .hint = "Remove them, and put their values into its source.",
                                   .file = problem.checker_place()});
    }
}

}  // namespace

void choose_protocol(Problem& problem, std::optional<Protocol> stated) {
    const auto speaks_testlib = [&](const fs::path& program) {
        const TestlibUse use = testlib_use_of(problem, program);
        return (use.checks || use.interacts) && !use.speaks_icpc;
    };
    if (problem.output_validators.empty() || stated == Protocol::icpc ||
        (!stated && !std::ranges::all_of(problem.output_validators, speaks_testlib))) {
        return;
    }
    if (problem.most_passes > 1) {
        refuse_package(problem.checker_place(), "a testlib checker cannot ask for another pass",
                       "Write a validator that exits with 42 or 43. If this is one, put "
                       "\"checker_protocol: icpc\" into judge.yaml.");
    }
    if (!problem.interactive && !stated && !testlib_use_of(problem, problem.checker_place()).checks) {
        refuse_package(problem.checker_place(), "this is an interactor, but the problem is not interactive",
                       problem.is_legacy() ? "Write \"validation: custom interactive\" in problem.yaml."
                                           : "Write \"type: interactive\" in problem.yaml.");
    }
    problem.checker_protocol = Protocol::testlib;
    drop_checker_arguments(problem);
    if (problem.interactive) {
        take_out_interactor(problem);
    }
}

void find_programs(Problem& problem, const Manifest& manifest) {
    choose_checker(problem, manifest);
    for (const char* folder : {"input_validators", "input_format_validators", "input_validator"}) {
        std::ranges::move(programs_in(problem, problem.directory / folder),
                          std::back_inserter(problem.input_validators));
    }
    problem.static_validator = program_at(problem, problem.directory / "static_validator");
    const std::vector<fs::path> graders = programs_in(problem, problem.directory / "graders");
    if (graders.size() > 1) {
        refuse_package(problem.directory / "graders", "there is more than one grader",
                       "Keep one; put a grader of several files in a folder of its own.");
    }
    problem.grader = graders.empty() ? fs::path() : graders.front();
}

}  // namespace judge::package
