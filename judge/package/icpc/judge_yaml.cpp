#include "judge/package/icpc/judge_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checkers/check.hpp"
#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/package/near_miss.hpp"
#include "judge/package/settings.hpp"

namespace judge::package {
namespace {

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

std::optional<Protocol> read_protocol(const Yaml& yaml) {
    const std::optional<Yaml> given = yaml.find("checker_protocol");
    if (!given) {
        return std::nullopt;
    }
    if (given->text() != "icpc" && given->text() != "testlib") {
        given->refuse(fmt::format("there is no protocol \"{}\"", given->text()), "Write icpc or testlib.");
    }
    return given->text() == "icpc" ? Protocol::icpc : Protocol::testlib;
}

}  // namespace

JudgeYaml read_judge_yaml(Problem& problem) {
    problem.generators = problem.directory / "generators";
    problem.submissions = problem.directory / "submissions";
    const fs::path file = problem.directory / "judge.yaml";
    if (!is_provided(file)) {
        return {};
    }
    const Yaml yaml = load_judge_yaml(file);
    yaml.allow_only({"format", "aliases", "checker", "checker_protocol", "generators", "submissions", "hints",
                     "audits", "processes", "io", "input_file", "output_file"});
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
    read_run_settings(problem, yaml);
    return {.states_processes = yaml.find("processes").has_value(), .checker_protocol = read_protocol(yaml)};
}

}  // namespace judge::package
