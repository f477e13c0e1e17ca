#pragma once

#include "judge/package/write/package_writer.hpp"

namespace judge::authoring {

// The validators and the grader, each with the headers that it needs. Returns whether there is an output
// validator among them.
bool export_tools(package::PackageWriter& writer);
// With the files that are included in every submission. Returns how many there are.
std::size_t export_solutions(package::PackageWriter& writer);

}  // namespace judge::authoring
