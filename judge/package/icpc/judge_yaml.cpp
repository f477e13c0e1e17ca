#include "judge/package/icpc/judge_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checkers/check.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/package/near_miss.hpp"

namespace judge::package {
namespace {

constexpr std::uint64_t newest_format = 1;
constexpr std::uint64_t most_processes = 256;

Hint read_hint(const Yaml& yaml) {
    if (!yaml.is_map()) {
        return {.text = yaml.text()};
    }
    yaml.allow_only({"text", "after_attempt"});
    const std::optional<Yaml> after_attempt = yaml.find("after_attempt");
    return {.text = yaml.at("text").text(), .after_attempt = after_attempt && after_attempt->boolean()};
}

void read_folder(const Yaml& yaml, std::string_view key, const fs::path& package, fs::path& folder) {
    if (const std::optional<Yaml> given = yaml.find(key)) {
        std::error_code error;
        folder = fs::canonical(package / given->text(), error);
        if (error || !fs::is_directory(folder)) {
            given->refuse(
                fmt::format("there is no directory \"{}\"", given->text()),
                "The path starts at the package. If you moved the package, move that directory too.");
        }
    }
}

}  // namespace

JudgeYaml read_judge_yaml(Problem& problem) {
    problem.generators = problem.directory / "generators";
    problem.submissions = problem.directory / "submissions";
    const fs::path file = problem.directory / "judge.yaml";
    if (!is_provided(file)) {
        return {};
    }
    const Yaml yaml = Yaml::load(file);
    if (const std::optional<Yaml> format = yaml.find("format");
        format && format->whole_number(1, 9999) > newest_format) {
        format->refuse(
            fmt::format("format {} is newer than this judge, which reads {}", format->text(), newest_format),
            "Upgrade judge.");
    }
    yaml.allow_only(
        {"format", "aliases", "checker", "generators", "submissions", "hints", "audits", "processes"});
    if (const std::optional<Yaml> aliases = yaml.find("aliases")) {
        for (const Yaml& alias : aliases->one_or_more()) {
            problem.aliases.push_back(alias.text());
        }
    }
    if (const std::optional<Yaml> checker = yaml.find("checker")) {
        if (!problem.output_validators.empty()) {
            checker->refuse("the package has both a built-in checker and its own output_validator/",
                            "Remove this key, or that directory.");
        }
        problem.checker = checker->text();
        if (const std::vector<std::string> names = checkers::names();
            std::ranges::find(names, problem.checker) == names.end()) {
            checker->refuse(fmt::format("there is no checker \"{}\"", problem.checker),
                            suggest(problem.checker, names));
        }
    }
    if (const std::optional<Yaml> hints = yaml.find("hints")) {
        for (const Yaml& hint : hints->items()) {
            problem.hints.push_back(read_hint(hint));
        }
    }
    read_folder(yaml, "generators", problem.directory, problem.generators);
    read_folder(yaml, "submissions", problem.directory, problem.submissions);
    const std::optional<Yaml> processes = yaml.find("processes");
    problem.limits.processes = processes ? processes->whole_number(1, most_processes) : 1;
    return {.states_processes = processes.has_value()};
}

}  // namespace judge::package
