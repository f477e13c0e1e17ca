#include "judge/package/problem_yaml.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text.hpp"
#include "judge/package/yaml.hpp"

namespace judge::package {
namespace {

void require_supported_form(const Yaml& yaml, const fs::path& file) {
    if (yaml.entries().empty()) {
        refuse_package(file, "the file is empty",
                       "Give it at least problem_format_version: 2025-09 and limits: {time_limit: 1}.");
    }
    const std::optional<Yaml> version = yaml.find("problem_format_version");
    if (!version) {
        refuse_unsupported(file, "the legacy format, which a missing problem_format_version stands for,");
    }
    if (version->text() != "2025-09") {
        refuse_unsupported(file, fmt::format("the format \"{}\"", version->text()));
    }
    const std::vector<std::string> types{"pass-fail", "scoring", "multi-pass", "interactive",
                                         "submit-answer"};
    const std::optional<Yaml> given = yaml.find("type");
    for (const Yaml& type : given ? given->one_or_more() : std::vector<Yaml>()) {
        if (std::ranges::find(types, type.text()) == types.end()) {
            type.refuse(fmt::format("unknown type \"{}\"", type.text()), suggest(type.text(), types));
        }
        if (type.text() != "pass-fail") {
            refuse_unsupported(file, fmt::format("the type \"{}\"", type.text()));
        }
    }
}

Limits read_limits(const std::optional<Yaml>& yaml) {
    if (yaml) {
        yaml->allow_only({"time_multipliers", "time_limit", "time_resolution", "memory", "output", "code",
                          "compilation_time", "compilation_memory", "validation_time", "validation_memory",
                          "validation_output", "validation_passes"});
    }
    Limits limits;
    if (!yaml) {
        return limits;
    }
    const auto read_time = [&](std::string_view key, Seconds& time) {
        if (const std::optional<Yaml> value = yaml->find(key)) {
            time = Seconds(value->number(shortest_time_limit.count(), longest_time_limit.count()));
        }
    };
    const auto read_size = [&](std::string_view key, Bytes (*unit)(std::uint64_t), Bytes& size) {
        if (const std::optional<Yaml> value = yaml->find(key)) {
            size = unit(value->whole_number(1, largest_size_limit));
        }
    };
    read_time("time_limit", limits.time);
    read_time("compilation_time", limits.compile_time);
    read_size("memory", mebibytes, limits.memory);
    read_size("output", mebibytes, limits.output);
    read_size("code", kibibytes, limits.code);
    read_size("compilation_memory", mebibytes, limits.compile_memory);
    read_time("validation_time", limits.validation_time);
    read_size("validation_memory", mebibytes, limits.validation_memory);
    read_size("validation_output", mebibytes, limits.validation_output);
    return limits;
}

TimingRules read_timing(const std::optional<Yaml>& limits) {
    TimingRules timing{.limit_is_stated = limits && limits->find("time_limit")};
    if (!limits) {
        return timing;
    }
    if (const std::optional<Yaml> step = limits->find("time_resolution")) {
        timing.resolution = Seconds(step->number(shortest_time_limit.count(), longest_time_limit.count()));
    }
    if (const std::optional<Yaml> multipliers = limits->find("time_multipliers")) {
        multipliers->allow_only({"ac_to_time_limit", "time_limit_to_tle"});
        if (const std::optional<Yaml> factor = multipliers->find("ac_to_time_limit")) {
            timing.accepted_to_limit = factor->number(1, 1000);
        }
        if (const std::optional<Yaml> factor = multipliers->find("time_limit_to_tle")) {
            timing.limit_to_too_slow = factor->number(1, 1000);
        }
    }
    return timing;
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
                      .hint = "judge reads directories in the 2025-09 format, with pass-fail tests and the "
                              "default output validator or one in C++.",
                      .file = file});
}

void read_problem_yaml(Problem& problem) {
    const fs::path file = problem.directory / "problem.yaml";
    const Yaml yaml = Yaml::load(file);
    require_supported_form(yaml, file);
    yaml.allow_only({"problem_format_version", "type", "name", "uuid", "version", "credits", "source",
                     "license", "rights_owner", "embargo_until", "limits", "keywords", "languages",
                     "allow_file_writing", "constants"});
    problem.limits = read_limits(yaml.find("limits"));
    problem.timing = read_timing(yaml.find("limits"));
    problem.name = problem.id;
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
            problem.languages.push_back(language.text());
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
}

}  // namespace judge::package
