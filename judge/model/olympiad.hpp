#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "judge/base/files/files.hpp"
#include "judge/model/verdict.hpp"

// The parts of a problem that olympiad tasks have and ICPC packages lack.
namespace judge {

// It reads the test, and talks to each process of a solution through a pair of FIFOs. If the problem has a
// checker, that gets what the manager prints; otherwise the manager prints the share that was earned.
struct Manager {
    fs::path source;
    std::size_t processes = 1;
    bool solution_opens_fifos = true;  // by its first two arguments; otherwise they are its stdin and stdout
    bool solution_gets_index = false;  // as its last argument, counted from 0
    bool time_is_summed = true;        // over the processes; otherwise each has the whole limit
};

// One run of an input validator, which exits with 0 for a valid input.
struct ValidatorCall {
    fs::path source;
    std::vector<std::string> arguments{};
    std::vector<std::string> environment{};  // "NAME=value"

    friend bool operator==(const ValidatorCall&, const ValidatorCall&) = default;
};

// What one of a task's solutions must do in at least one of some subtasks. Any of the three will do.
struct SubtaskLabel {
    std::string word;  // the task's own, such as "time_limit"
    std::vector<std::string> subtasks{};
    bool full_score = false;
    bool partial_score = false;    // every test passes, but not all in full
    std::set<Verdict> failures{};  // some test gets one of these
};

}  // namespace judge
