#pragma once

#include "judge/package/write/package_writer.hpp"

// Exporting an olympiad task.
namespace judge::authoring {

// Refuses what the task has and the ICPC formats lack.
void require_exportable_task(const package::PackageWriter& writer);

// Gives the task the shape of an ICPC package: a folder for each subtask, with its own copy of each test that
// it shares. `problem` is the writer's, and its tests must be complete.
void arrange_task_as_package(package::PackageWriter& writer, Problem& problem);

// The script that gives the task's checker, built as "checker", the ICPC's protocol.
std::string task_checker_script(Protocol protocol);

}  // namespace judge::authoring
