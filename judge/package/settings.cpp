#include "judge/package/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checkers/check.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/testlib.hpp"

namespace judge::package {
namespace {

[[noreturn]] void refuse_setting(std::string message, std::string hint) {
    throw InputError({.code = "usage", .message = std::move(message), .hint = std::move(hint)});
}

Protocol protocol_of(const Problem& problem, const fs::path& checker) {
    if (const TestlibUse use = testlib_use_of(problem, checker); use.checks) {
        return use.speaks_icpc ? Protocol::icpc : Protocol::testlib;
    }
    if (fs::is_directory(checker)) {
        return Protocol::icpc;
    }
    const std::string source = plain_text(read_up_to(open_input(checker, "checker").get(), mebibytes(16)));
    const std::vector<std::string> words = split(source, " \t\n()=,;:?{}");
    const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    return (has("42") && has("43")) || contains(source, "judgemessage") || contains(source, "validate.h") ||
                   contains(source, "validation.h")
               ? Protocol::icpc
               : Protocol::testlib;
}

// Calls `change` on the problem's arguments and on each test's.
void change_checker_arguments(Problem& problem, const auto& change) {
    change(problem.checker_arguments);
    for (TestCase& test : problem.tests) {
        change(test.checker_arguments);
    }
}

}  // namespace

void use_checker(Problem& problem, const std::string& checker, const fs::path& base) {
    if (problem.interactive || problem.most_passes > 1) {
        refuse_setting("an interactive or multi-pass problem cannot do without its own validator",
                       "Do not name another checker.");
    }
    const std::vector<std::string> names = checkers::names();
    const bool is_built_in = std::ranges::count(names, checker) > 0;
    if (std::error_code missing; !is_built_in && !fs::exists(base / checker, missing)) {
        throw InputError({.code = "unknown-checker",
                          .message = fmt::format("there is no checker or file \"{}\"", checker),
                          .hint = suggest(checker, names)});
    }
    problem.assumed.checker = false;
    if (is_built_in && checker == problem.checker) {
        return;
    }
    problem.checker = is_built_in ? checker : "custom";
    problem.output_validators.clear();
    problem.checker_protocol = Protocol::icpc;
    if (!is_built_in) {
        problem.output_validators = {fs::canonical(base / checker)};
        problem.checker_protocol = protocol_of(problem, problem.checker_place());
    }
    change_checker_arguments(problem, [](std::vector<std::string>& words) { words.clear(); });
    for (TestCase& test : problem.tests) {
        test.output_validator.clear();
    }
}

void use_tolerance(Problem& problem, double tolerance) {
    if (problem.checker != "tokens") {
        refuse_setting(fmt::format(R"(only the checker "tokens" takes a tolerance, and this one is "{}")",
                                   problem.checker),
                       "Leave out the tolerance, or choose that checker, as with --checker tokens.");
    }
    problem.assumed.checker = false;
    change_checker_arguments(problem, [&](std::vector<std::string>& words) {
        std::erase_if(words, [](const std::string& word) {
            return word != "case_sensitive" && word != "space_change_sensitive";
        });
        words.insert(words.end(), {"float_tolerance", fmt::format("{}", tolerance)});
    });
}

void use_files(Problem& problem, const std::string& input_file, const std::string& output_file) {
    for (const std::string& name : {input_file, output_file}) {
        if (contains(name, "/") || name.find('\0') != std::string::npos || is_hidden(name) ||
            name.size() > 200) {
            refuse_setting(fmt::format("\"{}\" cannot be a program's input or output file",
                                       printable_line(excerpt(name, Bytes{200}))),
                           "Use a name without folders, such as input.txt.");
        }
        if (!name.empty() && (problem.interactive || problem.submit_answer)) {
            refuse_setting("an interactive or submit-answer problem has no named files", "Do not name any.");
        }
    }
    problem.input_file = input_file.empty() ? problem.input_file : input_file;
    problem.output_file = output_file.empty() ? problem.output_file : output_file;
    if (!problem.input_file.empty() && problem.input_file == problem.output_file) {
        refuse_setting("the input file and the output file have the same name", "Give each its own.");
    }
}

Yaml load_judge_yaml(const fs::path& file) {
    constexpr std::uint64_t newest_format = 1;
    Yaml yaml = Yaml::load(file);
    if (const std::optional<Yaml> format = yaml.find("format");
        format && format->whole_number(1, 9999) > newest_format) {
        format->refuse(
            fmt::format("format {} is newer than this judge, which reads {}", format->text(), newest_format),
            "Upgrade judge.");
    }
    return yaml;
}

void read_name_and_limits(Problem& problem, const Yaml& yaml) {
    if (const std::optional<Yaml> name = yaml.find("name")) {
        problem.name = name->text();
    }
    if (const std::optional<Yaml> time = yaml.find("time_limit")) {
        problem.limits.time = Seconds(time->number(shortest_time_limit.count(), longest_time_limit.count()));
        problem.assumed.time_limit = false;
    }
    if (const std::optional<Yaml> memory = yaml.find("memory_limit")) {
        problem.limits.memory = mebibytes(memory->whole_number(1, largest_size_limit));
        problem.assumed.memory_limit = false;
    }
}

void read_run_settings(Problem& problem, const Yaml& yaml) {
    constexpr std::uint64_t most_processes = 256;
    if (const std::optional<Yaml> name = yaml.find("io")) {
        blame_key(*name, [&] { use_files(problem, name->text() + ".in", name->text() + ".out"); });
    }
    if (const std::optional<Yaml> name = yaml.find("input_file")) {
        blame_key(*name, [&] { use_files(problem, name->text(), {}); });
    }
    if (const std::optional<Yaml> name = yaml.find("output_file")) {
        blame_key(*name, [&] { use_files(problem, {}, name->text()); });
    }
    if (const std::optional<Yaml> processes = yaml.find("processes")) {
        problem.limits.processes = processes->whole_number(1, most_processes);
    }
}

}  // namespace judge::package
