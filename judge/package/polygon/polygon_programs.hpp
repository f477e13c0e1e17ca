#pragma once

#include "judge/model/problem.hpp"
#include "judge/package/polygon/polygon_xml.hpp"

namespace judge::package {

// The checker, the interactor, the validators and what they include, and the files for submissions.
void read_polygon_tools(Problem& problem, const Xml& root);
// Whether the checker or the interactor calls testlib's functions for points. Where the tests have no points,
// "partially correct" is only a wrong answer.
bool may_give_points(const Problem& problem, bool tests_have_points);
// Returns the main solution; empty if there is none.
fs::path read_polygon_solutions(Problem& problem, const Xml& root);

}  // namespace judge::package
