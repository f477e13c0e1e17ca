#include "judge/authoring/stress/disagreement.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/authoring/wording.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/grading/test_run.hpp"

namespace judge::authoring {
namespace {

bool outputs_agree(const ProblemContext& tools, const TestCase& test, const ReferenceOutput& left,
                   const ReferenceOutput& right) {
    return left.failure.empty() && right.failure.empty() &&
           (left.output == right.output || (tools.check(test, left.output, right.output).accepted() &&
                                            tools.check(test, right.output, left.output).accepted()));
}

// The largest first, with failures last.
std::vector<ReferenceOutput> group_equal_outputs(const ProblemContext& tools, const TestCase& test,
                                                 std::vector<ReferenceOutput> references) {
    std::vector<ReferenceOutput> groups;
    for (ReferenceOutput& reference : references) {
        const auto group = std::ranges::find_if(groups, [&](const ReferenceOutput& other) {
            return outputs_agree(tools, test, other, reference);
        });
        if (group == groups.end()) {
            groups.push_back(std::move(reference));
        } else {
            group->solutions.insert(group->solutions.end(), reference.solutions.begin(),
                                    reference.solutions.end());
        }
    }
    std::ranges::stable_sort(groups, {}, [](const ReferenceOutput& group) {
        return group.failure.empty() ? -std::ssize(group.solutions) : 0;
    });
    return groups;
}

// Nothing unless at least two accepted solutions answered, and one of them wrongly.
std::vector<ReferenceOutput> outputs_on(const ProblemContext& tools, const Matrix& matrix,
                                        std::size_t column) {
    const TestCase& test = matrix.tests()[column];
    std::vector<ReferenceOutput> references(1);
    for (std::size_t row = 0; row < matrix.solutions().size(); ++row) {
        const Solution& solution = matrix.solutions()[row];
        const std::optional<Cell>& cell = matrix.row(row)[column];
        if (!solution.is_accepted() || !cell || !solution.executable ||
            solution.may_fail_tests(tools.problem)) {
            continue;
        }
        if (cell->verdict == Verdict::accepted) {
            references.front().solutions.push_back(solution.name);
        } else if (cell->verdict == Verdict::wrong_answer) {
            ProgramOutput again =
                tools.run(*solution.executable, test, grading::run_limits_for(tools.problem.limits));
            references.push_back(
                {.solutions = {solution.name}, .output = std::move(again.output), .failure = again.failure});
        }
    }
    if (references.size() == 1 || references.size() - 1 + references.front().solutions.size() < 2) {
        return {};
    }
    // A generated answer only repeats its solution's output.
    if (place_of(tools.problem, test, ".ans").extension() == ".ans" || references.front().solutions.empty()) {
        references.front().solutions.push_back("the answer file " + test.name + ".ans");
    }
    references.front().output = plain_text(read_file(test.answer, Bytes{fs::file_size(test.answer)}));
    return references;
}

}  // namespace

std::string describe_disagreement(const ProblemContext& tools, const TestCase& test,
                                  std::vector<ReferenceOutput> references) {
    const std::vector<ReferenceOutput> groups = group_equal_outputs(tools, test, std::move(references));
    const ReferenceOutput& most = groups.front();
    if (!most.failure.empty()) {
        return fmt::format("none of them answers; {} {}", most.solutions.front(), most.failure);
    }
    if (groups.size() == 1) {
        const grading::Check own = tools.check(test, most.output, most.output);
        return own.accepted() ? "they agreed when run again, so one of them is not deterministic"
                              : "they print the same, which the checker refuses: " + own.message;
    }
    const ReferenceOutput& next = groups[1];
    std::string difference = "it " + next.failure;
    if (next.failure.empty()) {
        const grading::Check forward = tools.check(test, most.output, next.output);
        difference = forward.accepted()
                         ? "the other way round, " + tools.check(test, next.output, most.output).message
                         : forward.message;
        if (next.solutions.size() == most.solutions.size()) {
            return fmt::format(
                "there is no majority. Taking the output of {} as the answer, that of {} fails: {}",
                listed(most.solutions), listed(next.solutions), difference);
        }
    }
    std::vector<std::string> odd;
    for (const ReferenceOutput& group : std::span(groups).subspan(1)) {
        odd.insert(odd.end(), group.solutions.begin(), group.solutions.end());
    }
    return fmt::format("the odd {} {}, against {}: {}", odd.size() == 1 ? "one out is" : "ones out are",
                       listed(odd), listed(most.solutions), difference);
}

void check_agreement(const ProblemContext& tools, const Matrix& matrix, Findings& findings) {
    std::size_t reports_left = tools.has_plain_runs() ? 3 : 0;
    for (std::size_t column = 0; column < matrix.tests().size() && reports_left > 0; ++column) {
        const TestCase& test = matrix.tests()[column];
        if (std::vector<ReferenceOutput> references = outputs_on(tools, matrix, column);
            !references.empty()) {
            --reports_left;
            findings.fail({.code = "references-disagree",
                           .message = fmt::format("on {}, {}", test.name,
                                                  describe_disagreement(tools, test, std::move(references))),
                           .hint = "Work the input out by hand: the majority can be wrong too.",
                           .file = place_of(tools.problem, test)},
                          shown_start(test.input));
        }
    }
}

}  // namespace judge::authoring
