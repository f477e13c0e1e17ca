#pragma once

#include "judge/package/icpc/data/data_folder.hpp"
#include "judge/package/icpc/problem_yaml.hpp"

// These want the problem's tests in their order.
namespace judge::package {

// Whether every folder is a group with a grader, as in the legacy format and in early drafts of the next.
bool has_legacy_groups(const Problem& problem, const DataFolder& data);

void read_static_tests(Problem& problem, const DataFolder& data);
void read_legacy_scoring(Problem& problem, const Manifest& manifest, const DataFolder& data);
void read_new_scoring(Problem& problem, const Manifest& manifest, const DataFolder& data);

}  // namespace judge::package
