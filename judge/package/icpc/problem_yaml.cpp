#include "judge/package/icpc/problem_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/icpc/leniency.hpp"
#include "judge/package/icpc/limits_yaml.hpp"
#include "judge/package/icpc/pc2.hpp"

namespace judge::package {
namespace {

constexpr KnownKeys problem_keys{
    .shared = "problem_format_version type name uuid source license rights_owner limits keywords",
    .legacy_only = "author source_url validation validator_flags grading scoring",
    .new_only = "version credits embargo_until languages allow_file_writing constants",
    .pc2_only = "validator input"};

PackageFormat read_format(const Yaml& yaml, const fs::path& file) {
    const std::map<std::string, PackageFormat> formats{{"legacy", PackageFormat::legacy},
                                                       {"legacy-icpc", PackageFormat::legacy_icpc},
                                                       {"2023-07", PackageFormat::icpc_2023_07_draft},
                                                       {"2023-07-draft", PackageFormat::icpc_2023_07_draft},
                                                       {"2025-09", PackageFormat::icpc_2025_09},
                                                       {"2025-09-draft", PackageFormat::icpc_2025_09}};
    const std::optional<Yaml> version = yaml.find("problem_format_version");
    if (!version) {
        return PackageFormat::legacy;
    }
    if (!formats.contains(version->text())) {
        refuse_unsupported(file, fmt::format("the format \"{}\"", version->text()));
    }
    return formats.at(version->text());
}

// From a list or a line of words.
std::set<std::string> words_under(const Yaml& yaml, const char* key, const std::vector<std::string>& known) {
    std::set<std::string> words;
    const std::optional<Yaml> given = yaml.find(key);
    for (const Yaml& item : given ? given->one_or_more() : std::vector<Yaml>()) {
        for (const std::string& word : split(item.text(), " ,\t\n")) {
            if (std::ranges::count(known, word) == 0) {
                item.refuse(fmt::format("unknown {} \"{}\"", key, word), suggest(word, known));
            }
            words.insert(word);
        }
    }
    return words;
}

void refuse_both(const Yaml& yaml, const char* key, const std::set<std::string>& words, const char* one,
                 const char* other) {
    if (words.contains(one) && words.contains(other)) {
        yaml.at(key).refuse(fmt::format("a problem cannot be both {} and {}", one, other),
                            "Remove one of them.");
    }
}

Manifest read_kind(Problem& problem, const Yaml& yaml) {
    const std::set<std::string> type =
        words_under(yaml, "type", {"pass-fail", "scoring", "multi-pass", "interactive", "submit-answer"});
    const std::set<std::string> validation =
        words_under(yaml, "validation", {"default", "custom", "score", "interactive", "multi-pass"});
    refuse_both(yaml, "type", type, "pass-fail", "scoring");
    refuse_both(yaml, "type", type, "submit-answer", "interactive");
    refuse_both(yaml, "type", type, "submit-answer", "multi-pass");
    for (const char* custom : {"custom", "score", "interactive", "multi-pass"}) {
        refuse_both(yaml, "validation", validation, "default", custom);
    }
    problem.interactive = type.contains("interactive") || validation.contains("interactive");
    problem.most_passes = type.contains("multi-pass") || validation.contains("multi-pass") ? 2 : 1;
    problem.submit_answer = type.contains("submit-answer");

    Manifest manifest{.scoring = type.contains("scoring"), .validator_scores = validation.contains("score")};
    if (!validation.empty()) {
        manifest.custom_validation = !validation.contains("default");
    }
    if (const std::optional<Yaml> flags = yaml.find("validator_flags")) {
        manifest.validator_flags = flags->is_list() ? flags->texts() : split(flags->text(), " \t\n");
    }
    for (const char* key : {"grading", "scoring"}) {
        const std::optional<Yaml> grading = yaml.find(key);
        if (grading && words_under(*grading, "objective", {"min", "max"}).contains("min")) {
            problem.lower_score_is_better = true;
        }
    }
    return manifest;
}

std::string english_or_first(const Yaml& name) {
    if (!name.is_map() || name.entries().empty()) {
        return name.text();
    }
    return name.find("en").value_or(name.entries().front().second).text();
}

std::map<std::string, std::string> read_constants(const Yaml& yaml) {
    std::map<std::string, std::string> constants;
    const auto define = [&](std::string_view name, std::string_view variant, const Yaml& value) {
        constants[fmt::format("{{{{{}{}{}}}}}", name, variant.empty() ? "" : ".", variant)] = value.text();
    };
    for (const auto& [name, constant] : yaml.entries()) {
        const Yaml value = constant.is_map() ? constant.at("value") : constant;
        define(name, "", value);
        define(name, "value", value);
        if (constant.is_map()) {
            for (const auto& [variant, form] : constant.entries()) {
                define(name, variant, form);
            }
        }
    }
    return constants;
}

}  // namespace

void refuse_unsupported(const fs::path& file, std::string_view feature) {
    throw InputError({.code = "unsupported-package",
                      .message = fmt::format("{} is not supported", feature),
                      .hint = "judge reads the ICPC formats legacy, legacy-icpc, 2023-07-draft and 2025-09, "
                              "and Polygon's packages.",
                      .file = file});
}

Manifest read_problem_yaml(Problem& problem) {
    const fs::path file = problem.directory / "problem.yaml";
    const Yaml yaml = Yaml::load(file);
    problem.format = read_format(yaml, file);
    check_keys(problem, yaml, file, problem_keys);
    Manifest manifest = read_kind(problem, yaml);
    if (problem.is_legacy()) {
        read_pc2_keys(problem, yaml, manifest);
    }
    read_limits(problem, yaml.find("limits"), file);
    if (const std::optional<Yaml> name = yaml.find("name")) {
        problem.name = english_or_first(*name);
    }
    if (const std::optional<Yaml> uuid = yaml.find("uuid")) {
        problem.uuid = uuid->text();
    }
    if (const std::optional<Yaml> sources = yaml.find("source")) {
        for (const Yaml& source : sources->one_or_more()) {
            problem.sources.push_back((source.is_map() ? source.at("name") : source).text());
        }
    }
    if (const std::optional<Yaml> languages = yaml.find("languages")) {
        for (const Yaml& language : languages->one_or_more()) {
            std::ranges::move(split(language.text(), " "), std::back_inserter(problem.languages));
        }
        if (std::ranges::find(problem.languages, "all") != problem.languages.end()) {
            problem.languages.clear();
        }
    }
    if (const std::optional<Yaml> allowed = yaml.find("allow_file_writing")) {
        problem.allow_file_writing = allowed->boolean();
    }
    if (const std::optional<Yaml> constants = yaml.find("constants")) {
        problem.constants = read_constants(*constants);
    }
    return manifest;
}

}  // namespace judge::package
