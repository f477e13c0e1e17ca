#pragma once

#include <span>
#include <string>
#include <vector>

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::grading {

struct RuleComparison {
    std::size_t files = 0;                 // that were compared
    std::vector<std::string> differing{};  // such as "secret/1.in"; not the answer to an input that differs
};

// Follows generators.yaml afresh for these tests, whose files must exist, and compares the bytes. Throws
// JudgeError if one of the package's programs fails.
RuleComparison compare_with_rules(JudgeContext& context, const Problem& problem,
                                  std::span<const TestCase> tests);

}  // namespace judge::grading
