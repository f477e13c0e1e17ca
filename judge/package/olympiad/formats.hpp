#pragma once

#include <optional>

#include "judge/model/problem.hpp"

// Olympiad tasks, in the formats of CMS, TPS, Hydro and DMOJ. Each has its reader in a folder of its own,
// which lists the task's tests and subtasks in its own terms; this folder has what they share.
namespace judge::package {

// Nothing if the directory holds no such task.
std::optional<PackageFormat> olympiad_format_of(const fs::path& directory);
// Throws InputError for a task that is broken, or that needs something that cannot be supported.
Problem read_olympiad_task(const fs::path& directory, PackageFormat format);

}  // namespace judge::package
