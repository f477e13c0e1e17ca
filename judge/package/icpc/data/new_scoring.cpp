#include <fmt/format.h>

#include <algorithm>

#include "judge/package/icpc/data/scoring.hpp"
#include "judge/package/icpc/data/validator_arguments.hpp"

namespace judge::package {
namespace {

constexpr double largest_score = 1e18;

// The drafts kept these keys under `scoring`, by other names.
std::optional<Yaml> scoring_key(const DataFolder& data, const std::string& folder, std::string_view key,
                                std::string_view draft_key) {
    const std::optional<Yaml> draft = data.own(folder, "scoring");
    if (!draft) {
        return data.own(folder, key);
    }
    draft->allow_only({"score", "max_score", "aggregation", "require_pass", "require-pass"});
    const std::optional<Yaml> found = draft->find(draft_key);
    return found ? found : draft->find(key);
}

std::vector<std::string> read_required(const Yaml& yaml, const std::vector<std::string>& earlier) {
    std::vector<std::string> names;
    for (const Yaml& item : yaml.one_or_more()) {
        const std::string name = item.text();
        names.push_back(std::ranges::count(earlier, "secret/" + name) > 0 ? "secret/" + name : name);
        if (std::ranges::count(earlier, names.back()) == 0) {
            item.refuse(fmt::format("\"{}\" is not an earlier group", name), suggest(name, earlier));
        }
    }
    return names;
}

void read_aggregation(const Yaml& yaml, TestGroup& group) {
    const std::map<std::string, ScoreRule> rules{
        {"pass-fail", ScoreRule::pass_fail}, {"sum", ScoreRule::sum}, {"min", ScoreRule::least}};
    if (!rules.contains(yaml.text())) {
        yaml.refuse(fmt::format("unknown aggregation \"{}\"", yaml.text()),
                    suggest(yaml.text(), split("pass-fail sum min", " ")));
    }
    group.score_rule = rules.at(yaml.text());
}

void read_group(const Problem& problem, const DataFolder& data, const std::vector<std::string>& earlier,
                TestGroup& group) {
    if (const std::optional<Yaml> most = scoring_key(data, group.name, "max_score", "score")) {
        group.max_score = most->text() == "unbounded" ? unbounded_score : most->number(0, largest_score);
    }
    if (const std::optional<Yaml> rule = scoring_key(data, group.name, "score_aggregation", "aggregation")) {
        read_aggregation(*rule, group);
    }
    if (const std::optional<Yaml> required = scoring_key(data, group.name, "require_pass", "require-pass")) {
        group.required = read_required(*required, earlier);
    }
    const bool bounded = group.max_score != unbounded_score;
    if (!bounded && group.score_rule == ScoreRule::pass_fail) {
        refuse_package(data.path(group.name), "this pass-fail group has no score to give",
                       "Add max_score to its test_group.yaml.");
    }
    group.stops_at_failure = group.score_rule != ScoreRule::sum;
    if (bounded) {
        const auto own_static = std::ranges::find(problem.static_tests, group.name, &StaticTest::group);
        const double for_tests =
            group.max_score -
            (own_static == problem.static_tests.end() ? 0 : own_static->max_score.value_or(0));
        group.accept_score = group.score_rule == ScoreRule::sum && !group.tests.empty()
                                 ? for_tests / static_cast<double>(group.tests.size())
                                 : group.max_score;
    }
}

// The folders directly in secret/ that have settings.
std::vector<TestGroup> empty_groups(const DataFolder& data) {
    std::vector<TestGroup> groups;
    for (const auto& [folder, yaml] : data.settings()) {
        if (fs::path(folder).parent_path() == "secret") {
            groups.push_back({.name = folder, .score_rule = ScoreRule::pass_fail});
        }
    }
    return groups;
}

void deal_tests(const Problem& problem, const DataFolder& data, TestGroup& sample, TestGroup& secret) {
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
        const TestCase& test = problem.tests[index];
        const auto group = std::ranges::find_if(
            secret.groups, [&](const TestGroup& one) { return test.name.starts_with(one.name + "/"); });
        if (group != secret.groups.end()) {
            group->tests.push_back(index);
        } else if (test.is_sample() || secret.groups.empty()) {
            (test.is_sample() ? sample : secret).tests.push_back(index);
        } else {
            refuse_package(data.path(test.name + ".in"),
                           "this test is in no group, though secret/ has groups",
                           "Move it into a folder that has a test_group.yaml.");
        }
    }
}

void refuse_misplaced_scoring(const Manifest& manifest, const DataFolder& data) {
    for (const auto& [folder, yaml] : data.settings()) {
        const bool is_scored = folder == "secret" || fs::path(folder).parent_path() == "secret";
        for (const char* key : {"max_score", "score_aggregation", "require_pass", "scoring"}) {
            const std::optional<Yaml> given = yaml.find(key);
            if (given && !manifest.scoring) {
                given->refuse("a pass-fail problem has no scores",
                              "Add \"type: scoring\" to problem.yaml, or remove this key.");
            }
            if (given && !is_scored) {
                given->refuse("this folder has no score of its own",
                              "Move the key to secret/ or to a folder directly in it.");
            }
        }
    }
}

}  // namespace

void read_static_tests(Problem& problem, const DataFolder& data) {
    for (const auto& [folder, yaml] : data.settings()) {
        const std::optional<Yaml> score = yaml.find("static_validation_score");
        const std::optional<Yaml> arguments = yaml.find("static_validator_args");
        if (arguments && !score) {
            arguments->refuse("these arguments have no static test",
                              "Add \"static_validation_score: pass-fail\".");
        }
        if (!score) {
            continue;
        }
        if (problem.static_validator.empty() || problem.submit_answer) {
            score->refuse("there is no static validator that could be run", "Put one in static_validator/.");
        }
        if (folder != "sample" && folder != "secret" && fs::path(folder).parent_path() != "secret") {
            score->refuse("this folder is not a group",
                          "Move the key to sample/, secret/ or a folder in it.");
        }
        problem.static_tests.push_back(
            {.group = folder,
             .arguments = arguments ? read_words(*arguments) : std::vector<std::string>(),
             .max_score = score->text() == "pass-fail" ? std::nullopt
                                                       : std::optional(score->number(0, largest_score))});
    }
    if (problem.static_tests.empty() && !problem.static_validator.empty()) {
        problem.remarks.push_back({.code = "unused-validator",
                                   .message = "this static validator is not used, as no group asks for it",
                                   .hint = "Add \"static_validation_score: pass-fail\" to a test_group.yaml.",
                                   .file = problem.static_validator});
    }
}

void read_new_scoring(Problem& problem, const Manifest& manifest, const DataFolder& data) {
    refuse_misplaced_scoring(manifest, data);
    if (!manifest.scoring) {
        return;
    }
    TestGroup sample{.name = "sample", .score_rule = ScoreRule::pass_fail, .max_score = 0, .accept_score = 0};
    TestGroup secret{.name = "secret", .groups = empty_groups(data), .max_score = 100};
    deal_tests(problem, data, sample, secret);
    std::vector<std::string> earlier{"sample"};
    read_group(problem, data, earlier, secret);
    for (TestGroup& group : secret.groups) {
        if (group.tests.empty() &&
            std::ranges::count(problem.static_tests, group.name, &StaticTest::group) == 0) {
            refuse_package(data.path(group.name), "this group has no tests",
                           "Add some, or remove the folder.");
        }
        // Under a pass-fail secret/ the groups' own scores do not matter.
        group.max_score = secret.score_rule == ScoreRule::pass_fail ? secret.max_score : unbounded_score;
        read_group(problem, data, earlier, group);
        earlier.push_back(group.name);
        // Such a group can fail with points, so a later one may still lower the least.
        if (group.score_rule == ScoreRule::sum && secret.score_rule == ScoreRule::least) {
            secret.stops_at_failure = false;
        }
    }
    const double max_score = secret.max_score;
    problem.scoring = TestGroup{.groups = {std::move(sample), std::move(secret)}, .max_score = max_score};
}

}  // namespace judge::package
