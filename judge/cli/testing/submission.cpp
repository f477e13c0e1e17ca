#include "judge/cli/testing/submission.hpp"

#include <optional>
#include <tuple>

#include "judge/base/diagnostic.hpp"
#include "judge/cli/testing/own_tests.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::cli {

Program read_submission(const fs::path& path, std::string_view language,
                        const std::vector<std::string>& defines, Bytes size_limit,
                        toolchain::HeaderReach reach) {
    for (const std::string& definition : defines) {
        // Here, since a failure while grading would be the judge's.
        const std::string name = definition.substr(0, definition.find('='));
        if (name.empty() || name.find_first_of("0123456789") == 0 ||
            name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") !=
                std::string::npos) {
            throw InputError({.code = "bad-define",
                              .message = "cannot define \"" + definition + "\"",
                              .hint = "Write NAME or NAME=VALUE, as in --define LOCAL."});
        }
    }
    Program program = toolchain::read_program(path, language, size_limit);
    toolchain::add_local_headers(program, path, size_limit, reach);
    program.defines = defines;
    return program;
}

fs::path newest_source(const fs::path& folder, const fs::path& checker) {
    std::optional<std::tuple<bool, fs::file_time_type, fs::path>> newest;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path name = entry.path().filename();
        const toolchain::Language* language = toolchain::language_of(name);
        std::error_code gone;
        if (language == nullptr || language->only_for_packages || is_hidden(name.native()) ||
            !entry.is_regular_file(gone) || fs::equivalent(entry, checker, gone)) {
            continue;
        }
        if (const std::tuple candidate(!is_named_as_tool(name), entry.last_write_time(gone), name);
            !newest || *newest < candidate) {
            newest = candidate;
        }
    }
    if (!newest) {
        throw InputError(
            {.code = "missing-file",
             .message =
                 "there is no source file in this folder; looked for endings such as .cpp, .py and .java",
             .hint = "Go to the folder of your solution, or name it, as in `judge test path/to/a.cpp`."});
    }
    return (folder / std::get<fs::path>(*newest)).lexically_normal();
}

}  // namespace judge::cli
