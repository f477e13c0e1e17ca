#include "judge/package/digest.hpp"

#include <fmt/format.h>

#include "judge/base/sha256.hpp"
#include "judge/package/names.hpp"
#include "judge/package/output_validator.hpp"
#include "judge/package/yaml.hpp"

namespace judge::package {
namespace {

void add_words(Digest& digest, const std::vector<std::string>& words) {
    digest.add(std::to_string(words.size()));
    for (const std::string& word : words) {
        digest.add(word);
    }
}

// A file that is still to be generated goes by its pinned hash.
std::string hash_of(const Problem& problem, const fs::path& path, const std::string& name) {
    if (path.empty()) {
        return problem.generation && problem.generation->hashes.contains(name)
                   ? problem.generation->hashes.at(name)
                   : "";
    }
    try {
        return sha256_of_file(path);
    } catch (const std::system_error& error) {
        refuse_package(path, "cannot read this file: " + error.code().message(),
                       "Check that you may read it.");
    }
}

}  // namespace

std::string digest_of_input(const Problem& problem, const TestCase& test) {
    Digest digest;
    digest.add(hash_of(problem, test.input, test.name + ".in"));
    add_words(digest, test.arguments);
    if (!test.files.empty()) {
        for (const fs::path& file : list_files(test.files, is_ignored_name, most_package_files)) {
            digest.add(file.native()).add(hash_of(problem, test.files / file, {}));
        }
    }
    return digest.hex();
}

std::string digest_of(const Problem& problem) {
    const Limits& limits = problem.limits;
    Digest digest;
    digest.add(fmt::format("{} {} {} {} {} {} {}", limits.time.count(), limits.memory.count,
                           limits.output.count, limits.code.count, limits.compile_time.count(),
                           limits.compile_memory.count, problem.allow_file_writing));
    digest.add(problem.checker);
    if (!problem.output_validator.empty()) {
        digest.add(fmt::format("{} {} {}", limits.validation_time.count(), limits.validation_memory.count,
                               limits.validation_output.count));
        for (const auto& [name, content] : output_validator_files(problem)) {
            digest.add(name).add(content);
        }
    }
    add_words(digest, problem.languages);
    for (const auto& [language, files] : problem.included_files) {
        for (const auto& [name, content] : files) {
            digest.add(language).add(name).add(content);
        }
    }
    for (const TestCase& test : problem.tests) {
        digest.add(test.name)
            .add(digest_of_input(problem, test))
            .add(hash_of(problem, test.answer, test.name + ".ans"));
        add_words(digest, test.checker_arguments);
    }
    return digest.hex();
}

}  // namespace judge::package
