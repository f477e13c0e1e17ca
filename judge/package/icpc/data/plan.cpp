#include "judge/package/icpc/data/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/package/icpc/data/validator_arguments.hpp"
#include "judge/package/names.hpp"
#include "judge/package/near_miss.hpp"

namespace judge::package {
namespace {

std::map<std::string, std::string> read_hashes(const fs::path& file) {
    std::map<std::string, std::string> hashes;
    const std::string text = fs::is_regular_file(file) ? read_text_file(file) : "";
    int number = 0;
    for (const std::string_view line : lines_of(text)) {
        ++number;
        const std::vector<std::string> words = split(line, " \t*");
        if (words.empty()) {
            continue;
        }
        const std::string hash = lower_case(words[0]);
        if (words.size() != 2 || hash.size() != 64 ||
            hash.find_first_not_of("0123456789abcdef") != std::string::npos ||
            !hashes.emplace(words[1], hash).second) {
            refuse_package(file, "expected a SHA-256 hash and a new file name",
                           "Remove this file, and write it again with `judge generate`.", number);
        }
    }
    return hashes;
}

fs::path existing_program(const Yaml& place, const fs::path& folder, const std::string& name) {
    if (!is_package_path(name) || !fs::exists(folder / name)) {
        place.refuse(fmt::format("there is no program \"{}\" in {}", name, folder.native()),
                     "Name a file or directory beneath that folder.");
    }
    return folder / name;
}

GeneratorCall read_call(const Yaml& yaml, const fs::path& generators) {
    const std::vector<std::string> words = yaml.is_list() ? yaml.texts() : split(yaml.text(), " \t\n");
    if (words.empty()) {
        yaml.refuse("the generator is missing", "Write it like \"secret/big: random.cpp 1000\".");
    }
    return {.source = existing_program(yaml, generators, words.front()),
            .arguments = {words.begin() + 1, words.end()}};
}

GeneratorCall read_call_with(std::string_view placeholder, const Yaml& yaml, const fs::path& generators) {
    GeneratorCall call = read_call(yaml, generators);
    if (std::ranges::none_of(call.arguments,
                             [&](const std::string& word) { return contains(word, placeholder); })) {
        yaml.refuse(fmt::format("without {} this generator would always make the same input", placeholder),
                    fmt::format("Add {} to its arguments.", placeholder));
    }
    return call;
}

Domain read_domain(const Yaml& yaml, const Problem& problem) {
    yaml.allow_only({"generator", "batches", "cases", "solutions", "input_validator_args"});
    const std::size_t batches = yaml.at("batches").whole_number(1, 1'000'000);
    const Yaml call = yaml.at("generator");
    Domain domain{.generator = batches == 1 ? read_call(call, problem.generators)
                                            : read_call_with("{batch}", call, problem.generators),
                  .batches = batches};
    if (const std::optional<Yaml> cases = yaml.find("cases")) {
        domain.cases = cases->whole_number(1, 1'000'000'000'000);
    }
    if (const std::optional<Yaml> solutions = yaml.find("solutions")) {
        for (const Yaml& solution : solutions->items()) {
            domain.solutions.push_back(existing_program(solution, problem.submissions, solution.text()));
        }
    }
    if (const std::optional<Yaml> arguments = yaml.find("input_validator_args")) {
        domain.validator_arguments = read_validator_arguments(*arguments);
    }
    return domain;
}

}  // namespace

void read_plan(Problem& problem, std::map<std::string, TestCase>& tests) {
    const fs::path file = problem.generators / "plan.yaml";
    if (!is_provided(file)) {
        return;
    }
    const Yaml yaml = Yaml::load(file);
    yaml.allow_only({"answers", "tests", "stress", "exhaustive"});
    const std::optional<Yaml> answers = problem.interactive ? yaml.find("answers") : yaml.at("answers");
    const fs::path hashes_file = problem.generators / "hashes.sha256";
    problem.generation = Generation{
        .reference = answers ? existing_program(*answers, problem.submissions, answers->text()) : fs::path(),
        .hashes_file = hashes_file,
        .hashes = read_hashes(hashes_file)};
    if (const std::optional<Yaml> calls = yaml.find("stress")) {
        for (const Yaml& call : calls->one_or_more()) {
            problem.generation->stress.push_back(read_call_with("{seed}", call, problem.generators));
        }
    }
    if (const std::optional<Yaml> domain = yaml.find("exhaustive")) {
        problem.generation->domain = read_domain(*domain, problem);
    }
    const std::optional<Yaml> planned = yaml.find("tests");
    if (!planned) {
        return;
    }
    for (const auto& [name, call] : planned->entries()) {
        if (!is_package_path(name) || !(name.starts_with("secret/") || name.starts_with("sample/"))) {
            call.refuse(
                fmt::format("\"{}\" is not a test's name", name),
                "Start it with secret/ or sample/, and go on with letters, digits, '_', '-' and '.'.");
        }
        if (!tests.emplace(name, TestCase{.name = name, .generator = read_call(call, problem.generators)})
                 .second) {
            call.refuse(fmt::format("the test {} is also written out under data/", name),
                        "Rename one of the two.");
        }
    }
}

std::string format_hashes(const std::map<std::string, std::string>& hashes) {
    std::string text;
    for (const auto& [name, hash] : hashes) {
        text += fmt::format("{}  {}\n", hash, name);
    }
    return text;
}

}  // namespace judge::package
