#pragma once

#include <optional>
#include <span>
#include <string>

#include "judge/grading/check/checker.hpp"
#include "judge/model/program.hpp"

namespace judge::grading {

constexpr const char* lookup_table_flag = "lookup-table";

// A program that has passed all of `tests`.
struct Audited {
    JudgeContext& context;
    const Problem& problem;
    const Checker& checker;
    std::span<const TestCase> tests;
    const Program& program;  // with its included files
};

// A sign that a program looks its answers up, worded so that a person can check it.
struct TableEvidence {
    bool is_proof = false;  // anything less is left to the jury
    std::string test;
    std::string message;
};

// Nothing if the problem has no such rule, or if there is no evidence. A failure of the machine is an
// exception.
std::optional<TableEvidence> audit_for_lookup_table(const Audited& audited);

std::string rejection_message(const TableEvidence& proof);
// Takes away what a rejected program had scored.
void forfeit(const Problem& problem, std::optional<double>& score, std::vector<GroupResult>& groups,
             const std::string& why);

}  // namespace judge::grading
