#pragma once

#include "judge/package/icpc/data/data_folder.hpp"
#include "judge/package/icpc/rules/rules.hpp"

namespace judge::package {

// The problem's generators.yaml, if it is to be followed. Where data/ has secret tests, a mistake in the file
// is only a remark, and those are judged.
std::optional<Rules> find_rules(Problem& problem, const DataFolder& data);

// Gives `problem` its generation, without the validation tests.
void start_generation(Problem& problem, const Rules& rules);

// Adds to `data` the files and settings of its folders that the rules give and it lacks. Returns the rules'
// tests in those folders, each with no more than its name and how it is made.
std::vector<TestCase> add_rule_files(Problem& problem, const Rules& rules, DataFolder& data);

// The samples and secret tests as the rules alone give them, whatever lies in data/.
Problem without_committed_data(const Problem& problem);

}  // namespace judge::package
