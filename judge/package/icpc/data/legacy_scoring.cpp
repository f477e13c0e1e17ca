#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "judge/package/icpc/data/scoring.hpp"
#include "judge/package/icpc/data/validator_arguments.hpp"

namespace judge::package {
namespace {

// The settings' value, which is the first choice by default.
std::string one_of(const std::optional<Yaml>& yaml, const std::vector<std::string>& choices) {
    if (yaml && std::ranges::count(choices, yaml->text()) == 0) {
        yaml->refuse(fmt::format("unknown value \"{}\"", yaml->text()), suggest(yaml->text(), choices));
    }
    return yaml ? yaml->text() : choices.front();
}

void read_range(const Yaml& yaml, TestGroup& group) {
    std::vector<double> ends;
    for (const std::string& word : read_words(yaml)) {
        const char* last = word.data() + word.size();
        double end = 0;
        const auto read = std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), last, end);
        ends.push_back(read.ec == std::errc() && read.ptr == last ? end : std::nan(""));
    }
    if (ends.size() != 2 || !std::islessequal(ends[0], ends[1])) {
        yaml.refuse("the range must be two numbers, the lower first", "Write it like 0 100, or 0 inf.");
    }
    group.min_score = ends[0];
    group.max_score = ends[1];
}

void read_default_grader_flags(const Yaml& yaml, TestGroup& group) {
    const std::map<std::string, ScoreRule> scores{{"sum", ScoreRule::sum},
                                                  {"avg", ScoreRule::average},
                                                  {"min", ScoreRule::least},
                                                  {"max", ScoreRule::most}};
    const std::map<std::string, VerdictRule> verdicts{{"worst_error", VerdictRule::worst_error},
                                                      {"no_errors", VerdictRule::worst_error},
                                                      {"first_error", VerdictRule::first_error},
                                                      {"always_accept", VerdictRule::always_accept}};
    for (const std::string& flag : read_words(yaml)) {
        if (scores.contains(flag)) {
            group.score_rule = scores.at(flag);
        } else if (verdicts.contains(flag)) {
            group.verdict_rule = verdicts.at(flag);
        } else if (flag == "accept_if_any_accepted") {
            group.accepted_if_any_is = true;
        } else if (flag != "ignore_sample") {
            yaml.refuse(fmt::format("the default grader has no flag \"{}\"", flag),
                        suggest(flag, split("sum avg min max worst_error first_error always_accept "
                                            "accept_if_any_accepted ignore_sample",
                                            " ")));
        } else if (group.name.empty() && group.groups.size() > 1) {
            group.groups.front().counts = false;
        }
    }
}

void read_rules(const Problem& problem, const Manifest& manifest, const DataFolder& data, TestGroup& group) {
    const auto setting = [&](std::string_view key) { return data.inherited(group.name, key); };
    const auto score = [&](std::string_view key, double usual) {
        const std::optional<Yaml> given = setting(key);
        return given ? given->number(-1e18, 1e18) : usual;
    };
    group.verdict_rule = VerdictRule::worst_error;
    group.stops_at_failure = one_of(setting("on_reject"), {"break", "continue"}) == "break";
    group.min_score = -unbounded_score;
    group.accept_score = manifest.validator_scores && !setting("accept_score")
                             ? std::nullopt
                             : std::optional(score("accept_score", 1));
    group.reject_score = score("reject_score", 0);
    if (const std::optional<Yaml> range = setting("range"); range && manifest.scoring) {
        read_range(*range, group);
    }
    const std::optional<Yaml> grading = setting("grading");
    const std::optional<Yaml> flags = setting("grader_flags");
    if (grading && one_of(grading, {"default", "custom"}) == "custom") {
        if (problem.grader.empty()) {
            grading->refuse("the package has no grader",
                            "Put one in graders/, or write \"grading: default\".");
        }
        group.grader_arguments = flags ? read_words(*flags) : std::vector<std::string>();
    } else if (flags) {
        read_default_grader_flags(*flags, group);
    }
    for (TestGroup& member : group.groups) {
        read_rules(problem, manifest, data, member);
    }
}

TestGroup tree_of_folders(const std::vector<TestCase>& tests) {
    TestGroup root;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        TestGroup* group = &root;
        for (const fs::path& part : fs::path(tests[index].name).parent_path()) {
            const std::string name = group->name / part;
            if (group->groups.empty() || group->groups.back().name != name) {
                group->groups.push_back({.name = name});
            }
            group = &group->groups.back();
        }
        group->tests.push_back(index);
    }
    return root;
}

bool can_forgive_a_test(const TestGroup& group) {
    return !group.counts || group.accepted_if_any_is || group.verdict_rule == VerdictRule::always_accept ||
           group.grader_arguments || std::ranges::any_of(group.groups, can_forgive_a_test);
}

}  // namespace

bool has_legacy_groups(const Problem& problem, const DataFolder& data) {
    const auto any_has = [&](std::string_view keys) {
        return std::ranges::any_of(data.settings(), [&](const auto& entry) {
            return std::ranges::any_of(
                split(keys, " "), [&](const std::string& key) { return entry.second.find(key).has_value(); });
        });
    };
    const bool legacy = any_has("on_reject grading grader_flags accept_score reject_score range");
    const bool modern = any_has("max_score score_aggregation require_pass scoring static_validation_score");
    if (legacy && modern) {
        refuse_package(
            data.path(""), "the groups mix the legacy format's graders with the newer scoring keys",
            "Use either on_reject, grader_flags and accept_score, or max_score and score_aggregation.");
    }
    return legacy || (problem.is_legacy() && !modern);
}

void read_legacy_scoring(Problem& problem, const Manifest& manifest, const DataFolder& data) {
    TestGroup root = tree_of_folders(problem.tests);
    read_rules(problem, manifest, data, root);
    if (manifest.scoring || can_forgive_a_test(root)) {
        problem.scoring = std::move(root);
        problem.has_no_score = !manifest.scoring;
    }
    problem.has_legacy_groups = true;
}

}  // namespace judge::package
