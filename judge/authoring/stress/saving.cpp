#include "judge/authoring/stress/saving.hpp"

#include <fmt/ranges.h>

#include "judge/authoring/verify/wording.hpp"
#include "judge/base/codecs/sha256.hpp"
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

SavedTest save_test(const ProblemContext& tools, std::string_view input, std::string_view answer) {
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

}  // namespace judge::authoring
