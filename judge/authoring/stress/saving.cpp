#include "judge/authoring/stress/saving.hpp"

#include <fcntl.h>

#include <fmt/ranges.h>

#include "judge/authoring/stress/test_naming.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::authoring {
namespace {

constexpr std::size_t hash_in_name = 10;

// Private, since it holds secret tests and near copies of the solutions.
fs::path found_path(const ProblemContext& tools, const std::string& digest) {
    const fs::path folder = tools.context.cache.root() / "found";
    fs::create_directory(folder);
    fs::permissions(folder, fs::perms::owner_all);
    return folder / fmt::format("{}-{}", tools.problem.id, digest.substr(0, hash_in_name));
}

// fmt quotes and escapes the strings of a range in a way that YAML reads.
std::string settings_yaml(const TestCase& test) {
    const ValidatorArguments& given = test.validator_arguments;
    return fmt::format("args: {}\noutput_validator_args: {}\ninput_validator_args: {}\n", test.arguments,
                       test.checker_arguments,
                       given.contains("") ? fmt::format("{}", given.at("")) : fmt::format("{}", given));
}

SavedTest save_package_test(const ProblemContext& tools, std::string_view input, std::string_view answer) {
    const Problem& problem = tools.problem;
    const MemoryFile held(input);
    TestCase settings = tools.new_test();
    settings.input = held.path();
    const std::string digest = package::digest_of_input(problem, settings);
    for (const TestCase& test : problem.tests) {
        if (package::digest_of_input(problem, test) == digest) {
            return {.name = test.name, .input = place_of(problem, test), .is_new = false};
        }
    }
    if (problem.is_olympiad_task()) {
        throw InputError(
            {.code = "cannot-save",
             .message = "a test cannot be added to an olympiad task, as its subtask is for you to choose",
             .hint = "List the input among the task's tests. It is kept as " +
                     shell_word(cache_input(tools, input).native()),
             .file = problem.manifest()});
    }
    if (problem.format == PackageFormat::polygon) {
        throw InputError({.code = "cannot-save",
                          .message = "a test cannot be added to a package in Polygon's format",
                          .hint = "Add it in Polygon, or convert the package with `judge export`."});
    }
    const fs::path data = problem.directory / "data";
    const std::string& typical = tools.typical_test().name;
    const std::string name = fs::path(typical).parent_path() / ("stress-" + digest.substr(0, hash_in_name));
    try {
        if (fs::exists(data / (typical + ".yaml"))) {
            replace_file(data / (name + ".yaml"), settings_yaml(settings));
        }
        replace_file(data / (name + ".in"), input);
        replace_file(data / (name + ".ans"), answer);
    } catch (const std::system_error& error) {
        for (const char* ending : {".yaml", ".in"}) {
            std::error_code never_written;
            fs::remove(data / (name + ending), never_written);
        }
        throw InputError({.code = "cannot-save",
                          .message = "cannot add the test: " + error.code().message(),
                          .hint = "Use a copy of the package that you may write to. The input is kept as " +
                                  shell_word(cache_input(tools, input).native()),
                          .file = data / (name + ".in")});
    }
    return {.name = name, .input = data / (name + ".in")};
}

// A copy from a web page may differ in its line ends, and in the spaces before them.
std::string without_trailing_space(std::string_view text) {
    std::string bare;
    for (const std::string_view line : lines_of(text)) {
        bare.append(line.substr(0, line.find_last_not_of(" \t\r") + 1)).append("\n");
    }
    return bare.substr(0, bare.find_last_not_of('\n') + 1);
}

bool holds_input(const fs::path& file, std::string_view input) {
    // Room for UTF-32 with CRLF, so that large tests need not be read.
    const Bytes largest = Bytes{8 * input.size()} + kibibytes(1);
    return fs::is_regular_file(file) && Bytes{fs::file_size(file)} <= largest &&
           without_trailing_space(read_up_to(grading::open_test_file(file).get(), largest)) ==
               without_trailing_space(input);
}

// False, with nothing changed, if either name is taken. The input comes last, so that a watcher never meets
// it without its answer.
bool create_test_files(const TestPaths& paths, std::string_view input, std::string_view answer) {
    if (fs::exists(fs::symlink_status(paths.input)) || fs::exists(fs::symlink_status(paths.answer))) {
        return false;
    }
    std::vector<fs::path> created;
    try {
        for (const auto& [path, text] : {std::pair{paths.answer, answer}, {paths.input, input}}) {
            fs::create_directories(path.parent_path());
            const Descriptor file = open_file(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
            created.push_back(path);
            write_all(file.get(), text);
        }
    } catch (const std::system_error& error) {
        for (const fs::path& path : created) {
            fs::remove(path);
        }
        if (error.code() == std::errc::file_exists) {
            return false;
        }
        throw;
    }
    return true;
}

SavedTest save_loose_test(const Problem& problem, std::string_view input, std::string_view answer,
                          const std::string& prefix) {
    const fs::path& folder = problem.directory;
    std::vector<TestPaths> existing;
    std::vector<TestCase> tests = problem.tests;
    tests.insert(tests.end(), problem.unanswered_tests.begin(), problem.unanswered_tests.end());
    for (const TestCase& test : tests) {
        if (holds_input(test.input, input)) {
            return {.name = test.input.lexically_relative(folder), .input = test.input, .is_new = false};
        }
        existing.push_back(
            {.input = test.input.lexically_relative(folder),
             .answer = test.answer.empty() ? fs::path() : test.answer.lexically_relative(folder)});
    }
    for (TestNaming naming(existing, prefix);;) {
        const TestPaths next = naming.next();
        const TestPaths paths{.input = folder / next.input, .answer = folder / next.answer};
        if (const bool is_new = create_test_files(paths, input, answer);
            is_new || holds_input(paths.input, input)) {
            return {.name = next.input, .input = paths.input, .is_new = is_new};
        }
    }
}

}  // namespace

fs::path cache_input(const ProblemContext& tools, std::string_view input) {
    const fs::path file = found_path(tools, sha256(input)).concat(".in");
    replace_file(file, input);
    return file;
}

fs::path cache_program(const ProblemContext& tools, const Program& program) {
    fs::path path = found_path(tools, toolchain::digest_of(program));
    if (!program.is_directory) {
        path += toolchain::language_named(program.language).extensions.front();
    }
    for (const auto& [name, content] : program.files) {
        replace_file(program.is_directory ? path / name : path, content);
    }
    return path;
}

bool is_loose(const Problem& problem) {
    return problem.format == PackageFormat::loose;
}

SavedTest save_test(const ProblemContext& tools, std::string_view input, std::string_view answer,
                    const std::string& prefix) {
    const Problem& problem = tools.problem;
    if (problem.unpacked) {
        throw InputError({.code = "cannot-save",
                          .message = "a test cannot be added to an archive",
                          .hint = "Unpack it, and give the folder."});
    }
    if (!is_loose(problem)) {
        return save_package_test(tools, input, answer);
    }
    try {
        return save_loose_test(problem, input, answer, prefix);
    } catch (const std::system_error& error) {
        throw InputError({.code = "cannot-save",
                          .message = "cannot add the test: " + error.code().message(),
                          .hint = "Work in a folder that you may write to.",
                          .file = problem.directory});
    }
}

}  // namespace judge::authoring
