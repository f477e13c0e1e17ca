#pragma once

#include "judge/package/olympiad/subtasks.hpp"

// gen/GEN and gen/cases.gen, which list a task's tests and subtasks.
namespace judge::package {

struct ListedTest {
    TaskLine place;
    // Neither need exist if the task holds its inputs.
    fs::path copied{};
    fs::path generator{};  // empty for the task's only one
    std::vector<std::string> arguments{};
    std::vector<ValidatorCall> validator_calls{};
};

struct TestList {
    std::vector<ListedTest> tests{};
    std::vector<Subtask>
        subtasks{};  // each with the tests of those that it depends on; none if the file has none
};

TestList read_gen_file(const Problem& problem, const fs::path& file);
TestList read_cases_gen_file(const Problem& problem, const fs::path& file);

// How task-maker runs the task's only validator for a subtask, counted from 0.
ValidatorCall usual_validator_call(const fs::path& validator, std::size_t subtask, const std::string& name);

}  // namespace judge::package
