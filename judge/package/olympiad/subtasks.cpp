#include "judge/package/olympiad/subtasks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <span>

#include "judge/base/text/text.hpp"
#include "judge/package/names.hpp"

namespace judge::package {
namespace {

constexpr std::size_t most_subtasks = 2000;

struct RequirementOrder {
    const std::vector<Subtask>& subtasks;
    std::vector<std::size_t> order{};
    std::vector<std::size_t> path{};
    std::set<std::size_t> placed{};

    void place(std::size_t index) {
        if (placed.contains(index)) {
            return;
        }
        if (const auto start = std::ranges::find(path, index); start != path.end()) {
            std::string cycle;
            for (const std::size_t step : std::span(start, path.end())) {
                cycle += subtasks[step].name + " needs ";
            }
            subtasks[path.back()].place.refuse(
                "the subtasks depend on each other in a cycle: " + cycle + subtasks[index].name,
                "Remove one of these dependencies.");
        }
        path.push_back(index);
        for (const std::size_t required : subtasks[index].required) {
            place(required);
        }
        path.pop_back();
        placed.insert(index);
        order.push_back(index);
    }
};

class SubtaskArranger {
public:
    SubtaskArranger(Problem& problem, std::vector<TestCase> tests)
        : problem_(problem), tests_(std::move(tests)) {}

    TestGroup group_for(const Subtask& subtask) {
        const bool is_sum = subtask.rule == ScoreRule::sum;
        const double usual = subtask.points / (is_sum ? static_cast<double>(subtask.tests.size()) : 1);
        std::vector<std::pair<std::size_t, double>> members;
        members.reserve(subtask.tests.size());
        for (std::size_t at = 0; at < subtask.tests.size(); ++at) {
            members.emplace_back(place_test(subtask.tests[at]),
                                 subtask.test_points.empty() ? usual : subtask.test_points[at]);
        }
        std::ranges::sort(members);
        TestGroup group{.name = subtask.name,
                        .score_rule = subtask.rule,
                        .stops_at_failure = subtask.rule == ScoreRule::least,
                        .max_score = subtask.points,
                        .accept_score = members.front().second};
        for (const auto& [test, points] : members) {
            group.tests.push_back(test);
            group.test_scores.push_back(points);
        }
        if (!subtask.test_points.empty()) {
            const auto [least, most] = std::ranges::minmax(group.test_scores);
            const double one = subtask.rule == ScoreRule::least ? least : most;
            group.max_score = is_sum ? std::reduce(group.test_scores.begin(), group.test_scores.end()) : one;
        }
        if (std::ranges::count(group.test_scores, group.test_scores.front()) == std::ssize(members)) {
            group.test_scores.clear();
        }
        return group;
    }

    void remark_on_unused_tests() const {
        if (const std::size_t unused = tests_.size() - places_.size(); unused > 0) {
            problem_.remarks.push_back({.code = "no-effect",
                                        .message = counted(unused, "test") + " in no subtask will not be run",
                                        .hint = "Add each to a subtask, or remove it.",
                                        .file = problem_.manifest()});
        }
    }

private:
    std::size_t place_test(std::size_t index) {
        const auto [entry, is_new] = places_.try_emplace(index, problem_.tests.size());
        if (is_new) {
            TestCase& test = problem_.tests.emplace_back(std::move(tests_[index]));
            const std::string stem =
                (test.marked_sample ? "sample/" : "secret/") + plain_file_name(test.name);
            test.name =
                first_free_name(stem, "_", [&](const std::string& name) { return names_.contains(name); });
            names_.insert(test.name);
        }
        return entry->second;
    }

    Problem& problem_;
    std::vector<TestCase> tests_;
    std::map<std::size_t, std::size_t> places_;  // the task's index to the problem's
    std::set<std::string> names_;
};

void require_usable_subtasks(const Problem& problem, const std::vector<Subtask>& subtasks) {
    std::set<std::string> names;
    for (const Subtask& subtask : subtasks) {
        if (!names.insert(subtask.name).second) {
            subtask.place.refuse(fmt::format("there are two subtasks called {}", subtask.name),
                                 "Rename one of them.");
        }
        if (subtask.tests.empty() && subtask.points > 0) {
            subtask.place.refuse(fmt::format("the subtask {} has points, but no tests", subtask.name),
                                 "Give it tests, or remove it.");
        }
    }
    if (std::ranges::all_of(subtasks, [](const Subtask& one) { return one.tests.empty(); })) {
        refuse_package(problem.manifest(), "the task has no tests",
                       "Add its inputs and answers, or what generates them.");
    }
}

}  // namespace

std::vector<std::size_t> in_order_of_requirements(const std::vector<Subtask>& subtasks) {
    if (subtasks.size() > most_subtasks) {
        subtasks[most_subtasks].place.refuse(fmt::format("there are more than {} subtasks", most_subtasks),
                                             "Join some of them.");
    }
    RequirementOrder sorter{.subtasks = subtasks};
    for (std::size_t index = 0; index < subtasks.size(); ++index) {
        sorter.place(index);
    }
    return std::move(sorter.order);
}

void arrange_subtasks(Problem& problem, std::vector<TestCase> tests, const std::vector<Subtask>& subtasks) {
    require_usable_subtasks(problem, subtasks);
    SubtaskArranger arranger(problem, std::move(tests));
    TestGroup whole{.max_score = 0};
    for (const std::size_t index : in_order_of_requirements(subtasks)) {
        if (subtasks[index].tests.empty()) {
            continue;
        }
        TestGroup group = arranger.group_for(subtasks[index]);
        for (const std::size_t required : subtasks[index].required) {
            if (!subtasks[required].tests.empty()) {
                group.required.push_back(subtasks[required].name);
            }
        }
        whole.max_score += group.max_score;
        whole.groups.push_back(std::move(group));
    }
    arranger.remark_on_unused_tests();
    problem.scoring = std::move(whole);
}

void add_validator_call(Problem& problem, TestCase& test, ValidatorCall call) {
    if (std::ranges::count(problem.input_validators, call.source) == 0) {
        problem.input_validators.push_back(call.source);
    }
    std::vector<ValidatorCall>& calls =
        test.validator_calls ? *test.validator_calls : test.validator_calls.emplace();
    if (std::ranges::count(calls, call) == 0) {
        calls.push_back(std::move(call));
    }
}

std::vector<std::string> subtask_names(const Problem& problem) {
    std::vector<std::string> names;
    if (problem.scoring) {
        std::ranges::transform(problem.scoring->groups, std::back_inserter(names), &TestGroup::name);
    }
    return names;
}

}  // namespace judge::package
