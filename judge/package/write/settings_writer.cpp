#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "judge/base/text/text.hpp"
#include "judge/package/testlib.hpp"
#include "judge/package/write/group_conversion.hpp"

namespace judge::package {
namespace {

using Settings = std::map<fs::path, std::string>;  // a folder's YAML

std::string yaml_list(const std::vector<std::string>& words) {
    std::vector<std::string> items;
    std::ranges::transform(words, std::back_inserter(items), quoted_yaml);
    return fmt::format("[{}]", fmt::join(items, ", "));
}

std::string yaml_line_of(const PackageWriter& writer, const std::vector<std::string>& words) {
    if (std::ranges::any_of(words, [](const std::string& word) {
            return word.empty() || word.find_first_of(" \t\n") != std::string::npos;
        })) {
        writer.refuse("a validator's argument with a space in it");
    }
    return quoted_yaml(fmt::to_string(fmt::join(words, " ")));
}

void write_own_settings(const PackageWriter& writer, const TestCase& test) {
    std::string text;
    for (const auto& [key, words] :
         {std::pair{"args", test.arguments}, {"output_validator_args", test.checker_arguments}}) {
        text += words.empty() ? "" : fmt::format("{}: {}\n", key, yaml_list(words));
    }
    std::vector<std::string> named;
    for (const auto& [name, words] : test.validator_arguments) {
        if (name.empty()) {
            text += fmt::format("input_validator_args: {}\n", yaml_list(words));
        } else {
            named.push_back(fmt::format("{}: {}", quoted_yaml(fs::path(name).stem()), yaml_list(words)));
        }
    }
    text += named.empty() ? "" : fmt::format("input_validator_args: {{{}}}\n", fmt::join(named, ", "));
    text += test.hint.empty() ? "" : fmt::format("hint: {}\n", quoted_yaml(test.hint));
    text += test.full_feedback ? fmt::format("full_feedback: {}\n", *test.full_feedback) : "";
    if (!text.empty()) {
        writer.write("data/" + test.name + ".yaml", text);
    }
}

// Without them, a test that teams may see would show its judged files.
void copy_stand_ins(const PackageWriter& writer, const TestCase& test) {
    const StandIns& files = test.stand_ins;
    for (const fs::path& file :
         {files.shown_input, files.shown_answer, files.input_download, files.answer_download}) {
        if (!file.empty()) {
            writer.copy(file, fs::path("data/" + test.name).replace_filename(file.filename()));
        }
    }
}

std::string output_validator_flags(const PackageWriter& writer, const TestCase& test) {
    const std::string flags = yaml_line_of(writer, test.checker_arguments);
    return test.output_validator.empty()
               ? flags
               : fmt::format("{{name: {}, flags: {}}}", quoted_yaml(fs::path(test.output_validator).stem()),
                             flags);
}

// The script that is put around a testlib checker does not pass these on.
bool checker_asks_for_group(const Problem& problem) {
    const std::string own = own_source_of(problem.checker_place());
    return std::ranges::any_of(std::array{"checker.group", "checker.testset", "--group", "--testset"},
                               [&](const char* text) { return contains(own, text); });
}

// The legacy format has one set of flags a folder, which the folders in it inherit.
void add_folder_flags(PackageWriter& writer, Settings& settings) {
    const std::vector<TestCase>& tests = writer.problem.tests;
    const bool has_checker_flags = std::ranges::any_of(tests, [](const TestCase& test) {
        return !test.checker_arguments.empty() || !test.output_validator.empty();
    });
    const bool has_input_flags =
        std::ranges::any_of(tests, [](const TestCase& test) { return !test.validator_arguments.empty(); });
    std::map<fs::path, const TestCase*> first_in;
    bool lost_input_flags = false;
    for (const TestCase& test : tests) {
        const TestCase& first = *first_in.try_emplace(fs::path(test.name).parent_path(), &test).first->second;
        if (first.checker_arguments != test.checker_arguments ||
            first.output_validator != test.output_validator) {
            writer.refuse("different validator arguments for tests in one folder");
        }
        lost_input_flags = lost_input_flags || first.validator_arguments != test.validator_arguments ||
                           test.validator_arguments.size() > 1;
        if (!test.hint.empty()) {
            writer.write("data/" + test.name + ".hint", test.hint);
        }
    }
    for (const auto& [folder, test] : first_in) {
        if (has_checker_flags) {
            settings[folder] +=
                fmt::format("output_validator_flags: {}\n", output_validator_flags(writer, *test));
        }
        if (const ValidatorArguments& given = test->validator_arguments; has_input_flags) {
            settings[folder] += fmt::format(
                "input_validator_flags: {}\n",
                yaml_line_of(writer, given.empty() ? std::vector<std::string>() : given.begin()->second));
        }
    }
    if (lost_input_flags) {
        writer.notes.emplace_back("All input validators get the arguments of each folder's first test.");
    }
}

void add_legacy_group(const PackageWriter& writer, const TestGroup& group, Settings& settings) {
    constexpr std::array score_rules{"min", "sum", "avg", "min", "max"};
    constexpr std::array verdict_rules{"first_error", "worst_error", "always_accept"};
    std::vector<std::string> flags{score_rules.at(static_cast<std::size_t>(group.score_rule)),
                                   verdict_rules.at(static_cast<std::size_t>(group.verdict_rule))};
    if (group.accepted_if_any_is) {
        flags.emplace_back("accept_if_any_accepted");
    }
    if (!group.groups.empty() && !group.groups.front().counts) {
        flags.emplace_back("ignore_sample");
    }
    std::string& text = settings[group.name];
    text += fmt::format("on_reject: {}\ngrading: {}\ngrader_flags: {}\n",
                        group.stops_at_failure ? "break" : "continue",
                        group.grader_arguments ? "custom" : "default",
                        yaml_line_of(writer, group.grader_arguments.value_or(flags)));
    if (!writer.problem.has_no_score) {
        text += fmt::format("range: {} {}\nreject_score: {}\n", group.min_score, group.max_score,
                            group.reject_score);
        text += group.accept_score ? fmt::format("accept_score: {}\n", *group.accept_score) : "";
    }
    for (const TestGroup& member : group.groups) {
        add_legacy_group(writer, member, settings);
    }
}

void add_new_group(const TestGroup& group, Settings& settings) {
    constexpr std::array rules{"pass-fail", "sum", "", "min"};
    settings[group.name] += fmt::format(
        "max_score: {}\nscore_aggregation: {}\n{}",
        group.max_score == unbounded_score ? "unbounded" : fmt::format("{}", group.max_score),
        rules.at(static_cast<std::size_t>(group.score_rule)),
        group.required.empty() ? "" : fmt::format("require_pass: {}\n", yaml_list(group.required)));
    for (const TestGroup& member : group.groups) {
        add_new_group(member, settings);
    }
}

bool needs_validators_score(const TestGroup& group) {
    return (!group.tests.empty() && !group.accept_score) ||
           std::ranges::any_of(group.groups, needs_validators_score);
}

void add_groups(PackageWriter& writer, const TestGroup& root, Settings& settings) {
    if (writer.legacy) {
        add_legacy_group(writer, as_legacy_groups(writer, root), settings);
        if (needs_validators_score(root) && !writer.problem.has_legacy_groups) {
            writer.notes.emplace_back(
                "Other judges may want score.txt for every test, and not only in unbounded groups.");
        }
    } else {
        add_new_group(as_new_groups(writer, root).groups.back(), settings);
    }
    if (writer.legacy != writer.problem.has_legacy_groups) {
        writer.notes.emplace_back(
            writer.legacy ? "Scores are the same, but in this format a partial score has the verdict AC."
                          : "Scores are the same, but in this format any failed test gives its verdict.");
    }
}

}  // namespace

bool write_settings(PackageWriter& writer) {
    const Problem& problem = writer.problem;
    if (problem.checker_protocol == Protocol::testlib && checker_asks_for_group(problem)) {
        writer.refuse("a testlib checker that asks for its test's group");
    }
    Settings settings;
    if (problem.scoring) {
        add_groups(writer, *problem.scoring, settings);
    }
    if (writer.legacy) {
        add_folder_flags(writer, settings);
    } else {
        for (const TestCase& test : problem.tests) {
            write_own_settings(writer, test);
            copy_stand_ins(writer, test);
        }
        // The checker does not need telling, but BAPCtools expects any other to ignore spacing and case.
        for (const char* folder : {"sample", "secret", "valid_output"}) {
            if (problem.checker == "exact" &&
                !fs::exists(problem.directory / "data/valid_output/test_group.yaml")) {
                settings[folder] += "output_validator_args: [case_sensitive, space_change_sensitive]\n";
            }
        }
    }
    for (const StaticTest& test : problem.static_tests) {
        settings[test.group] += fmt::format("static_validation_score: {}\nstatic_validator_args: {}\n",
                                            test.max_score ? fmt::format("{}", *test.max_score) : "pass-fail",
                                            yaml_list(test.arguments));
    }
    for (const auto& [folder, text] : settings) {
        writer.write("data" / folder / (writer.legacy ? "testdata.yaml" : "test_group.yaml"), text);
    }
    return problem.scoring && needs_validators_score(*problem.scoring);
}

}  // namespace judge::package
