#include "judge/package/output_validator.hpp"

#include <algorithm>

#include "judge/base/text.hpp"
#include "judge/package/names.hpp"
#include "judge/package/problem_yaml.hpp"
#include "judge/package/yaml.hpp"

namespace judge::package {
namespace {

bool is_cpp_source(const fs::path& file) {
    const std::string ending = lower_case(file.extension().native());
    return ending == ".cpp" || ending == ".cc" || ending == ".cxx" || ending == ".c++" ||
           file.extension() == ".C";
}

}  // namespace

void find_output_validator(Problem& problem) {
    const fs::path folder = problem.directory / "output_validator";
    // Passing over what was meant as a checker would give wrong verdicts in silence.
    if (!fs::is_directory(folder)) {
        for (const fs::path& misplaced : {folder, fs::path(folder).replace_extension(".cpp")}) {
            if (fs::exists(fs::symlink_status(misplaced))) {
                refuse_package(misplaced, "an output validator must be a directory",
                               "Put its source in output_validator/, as output_validator/check.cpp.");
            }
        }
        return;
    }
    const std::vector<fs::path> files = list_files(folder, is_hidden, most_package_files);
    if (files.empty()) {
        return;
    }
    if (fs::exists(folder / "build") || fs::exists(folder / "run")) {
        refuse_unsupported(folder, "an output validator with a build or run script");
    }
    if (std::ranges::none_of(files, is_cpp_source)) {
        refuse_unsupported(folder, "an output validator that is not in C++");
    }
    problem.output_validator = folder;
    problem.checker = "custom";
}

std::map<std::string, std::string> output_validator_files(const Problem& problem) {
    std::map<std::string, std::string> files;
    for (const fs::path& file : list_files(problem.output_validator, is_hidden, most_package_files)) {
        const Descriptor opened = open_input(problem.output_validator / file, "file");
        files[file] = replace_each(read_up_to(opened.get(), size_of(opened.get())), problem.constants);
    }
    return files;
}

}  // namespace judge::package
