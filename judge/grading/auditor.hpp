#pragma once

#include <optional>
#include <span>
#include <string>

#include "judge/grading/check/checker.hpp"
#include "judge/model/program.hpp"

namespace judge::grading {

// A program that has passed all of `tests`.
struct Audited {
    JudgeContext& context;
    const Problem& problem;
    const Checker& checker;
    std::span<const TestCase> tests;
    const Program& program;  // with its included files
};

struct AuditResult {
    Flag flag;
    std::string test;       // on which it showed
    std::string rejection;  // the verdict's message; empty if the evidence is left to the jury
};

// Holds an accepted program to the rules of its problem that no output shows.
class Auditor {
public:
    virtual ~Auditor() = default;

    // Nothing if there is no evidence against it. A failure of the machine is an exception.
    virtual std::optional<AuditResult> audit(const Audited& audited) const = 0;
};

// Takes away what a rejected program had scored.
void forfeit(const Problem& problem, std::optional<double>& score, std::vector<GroupResult>& groups,
             const std::string& why);

}  // namespace judge::grading
