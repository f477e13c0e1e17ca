#include "judge/authoring/stress/disagreement.hpp"

#include <fmt/format.h>

#include "judge/authoring/verify/wording.hpp"
#include "judge/base/sorting.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/grading/test_run.hpp"

namespace judge::authoring {
namespace {

bool say_the_same(const ProblemContext& tools, const TestCase& test, const Opinion& left,
                  const Opinion& right) {
    return left.failure.empty() && right.failure.empty() &&
           (left.output == right.output || (tools.check(test, left.output, right.output).accepted() &&
                                            tools.check(test, right.output, left.output).accepted()));
}

// The largest first, with failures last.
std::vector<Opinion> camps_of(const ProblemContext& tools, const TestCase& test,
                              std::vector<Opinion> opinions) {
    std::vector<Opinion> camps;
    for (Opinion& opinion : opinions) {
        const auto camp = std::ranges::find_if(
            camps, [&](const Opinion& other) { return say_the_same(tools, test, other, opinion); });
        if (camp == camps.end()) {
            camps.push_back(std::move(opinion));
        } else {
            camp->holders.insert(camp->holders.end(), opinion.holders.begin(), opinion.holders.end());
        }
    }
    sort_stably(camps,
                [](const Opinion& camp) { return camp.failure.empty() ? -std::ssize(camp.holders) : 0; });
    return camps;
}

// Nothing unless at least two accepted solutions answered, and one of them wrongly.
std::vector<Opinion> opinions_on(const ProblemContext& tools, const Matrix& matrix, std::size_t column) {
    const TestCase& test = matrix.tests()[column];
    std::vector<Opinion> opinions(1);
    for (std::size_t row = 0; row < matrix.solutions().size(); ++row) {
        const Solution& solution = matrix.solutions()[row];
        const std::optional<Cell>& cell = matrix.row(row)[column];
        if (!solution.is_accepted() || !cell || !solution.executable ||
            solution.may_fail_tests(tools.problem)) {
            continue;
        }
        if (cell->verdict == Verdict::accepted) {
            opinions.front().holders.push_back(solution.name);
        } else if (cell->verdict == Verdict::wrong_answer) {
            Printed again =
                tools.run(*solution.executable, test, grading::run_limits_for(tools.problem.limits));
            opinions.push_back(
                {.holders = {solution.name}, .output = std::move(again.output), .failure = again.failure});
        }
    }
    if (opinions.size() == 1 || opinions.size() - 1 + opinions.front().holders.size() < 2) {
        return {};
    }
    // A generated answer is only its solution's voice again.
    if (place_of(tools.problem, test, ".ans").extension() == ".ans" || opinions.front().holders.empty()) {
        opinions.front().holders.push_back("the answer file " + test.name + ".ans");
    }
    opinions.front().output = plain_text(read_file(test.answer, Bytes{fs::file_size(test.answer)}));
    return opinions;
}

}  // namespace

std::string name_the_odd_one(const ProblemContext& tools, const TestCase& test,
                             std::vector<Opinion> opinions) {
    const std::vector<Opinion> camps = camps_of(tools, test, std::move(opinions));
    const Opinion& most = camps.front();
    if (!most.failure.empty()) {
        return fmt::format("none of them answers; {} {}", most.holders.front(), most.failure);
    }
    if (camps.size() == 1) {
        const grading::Check own = tools.check(test, most.output, most.output);
        return own.accepted() ? "they agreed when run again, so one of them is not deterministic"
                              : "they print the same, which the checker refuses: " + own.message;
    }
    const Opinion& next = camps[1];
    std::string difference = "it " + next.failure;
    if (next.failure.empty()) {
        const grading::Check forward = tools.check(test, most.output, next.output);
        difference = forward.accepted()
                         ? "the other way round, " + tools.check(test, next.output, most.output).message
                         : forward.message;
        if (next.holders.size() == most.holders.size()) {
            return fmt::format(
                "there is no majority. Taking the output of {} as the answer, that of {} fails: {}",
                listed(most.holders), listed(next.holders), difference);
        }
    }
    std::vector<std::string> odd;
    for (const Opinion& camp : std::span(camps).subspan(1)) {
        odd.insert(odd.end(), camp.holders.begin(), camp.holders.end());
    }
    return fmt::format("the odd {} {}, against {}: {}", odd.size() == 1 ? "one out is" : "ones out are",
                       listed(odd), listed(most.holders), difference);
}

void check_agreement(const ProblemContext& tools, const Matrix& matrix, Findings& findings) {
    std::size_t reports_left = tools.has_plain_runs() ? 3 : 0;
    for (std::size_t column = 0; column < matrix.tests().size() && reports_left > 0; ++column) {
        const TestCase& test = matrix.tests()[column];
        if (std::vector<Opinion> opinions = opinions_on(tools, matrix, column); !opinions.empty()) {
            --reports_left;
            findings.fail({.code = "references-disagree",
                           .message = fmt::format("on {}, {}", test.name,
                                                  name_the_odd_one(tools, test, std::move(opinions))),
                           .hint = "Work the input out by hand: the majority can be wrong too.",
                           .file = place_of(tools.problem, test)},
                          shown_start(test.input));
        }
    }
}

}  // namespace judge::authoring
