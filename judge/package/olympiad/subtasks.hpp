#pragma once

#include "judge/package/olympiad/task_files.hpp"

namespace judge::package {

constexpr std::size_t most_task_tests = 100'000;
constexpr double most_task_points = 1e9;

// As a task lists it.
struct Subtask {
    std::string name;
    double points = 0;
    ScoreRule rule = ScoreRule::least;
    std::vector<std::size_t> tests{};  // indices into the task's tests
    // One for each of them. If empty, each gets all the points, or an equal part of a sum.
    std::vector<double> test_points{};
    std::vector<std::size_t> required{};  // indices of the subtasks that must pass first
    TaskLine place{};
};

// Their indices, with each after those that it requires. Refuses a cycle.
std::vector<std::size_t> in_order_of_requirements(const std::vector<Subtask>& subtasks);

// Gives the problem its tests, each once and in judging order, and its groups. `tests` have bare names, such
// as "01".
void arrange_subtasks(Problem& problem, std::vector<TestCase> tests, const std::vector<Subtask>& subtasks);

// Adds the call, unless the test has it already.
void add_validator_call(Problem& problem, TestCase& test, ValidatorCall call);

// The names of the problem's subtasks.
std::vector<std::string> subtask_names(const Problem& problem);

}  // namespace judge::package
